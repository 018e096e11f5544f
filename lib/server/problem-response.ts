import { STATUS_CODES } from 'node:http';
import { logger } from '../logger.ts';
import { Problem } from '../problem.ts';

export function problemResponse(error: unknown): Response {
  if (!(error instanceof Problem)) logger.error(error);
  const { status, code, message } =
    error instanceof Problem
      ? error
      : new Problem(500, 'internal', "Zeus ran into an error. It is in the server's log.");
  const body = { type: 'about:blank', title: STATUS_CODES[status], status, code, detail: message };
  return Response.json(body, { status, headers: { 'content-type': 'application/problem+json' } });
}
