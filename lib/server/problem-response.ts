import { STATUS_CODES } from 'node:http';
import { logger } from '../machine/logger.ts';
import { isFatal, messageOf, Problem } from '../messages/problem.ts';
import { isOutage } from '../store/outage.ts';
import { WINDOW_SECONDS } from './rate-limit.ts';

function problemOf(error: unknown): Problem {
  if (error instanceof Problem) return error;
  if (isOutage(error)) return new Problem(503, 'database_away', 'The database does not answer just now. Try again.');
  logger.error(error);
  if (isFatal(error)) return new Problem(507, 'no_room', messageOf(error));
  return new Problem(500, 'internal', "Zeus ran into an error. It is in the server's log.");
}

export function problemResponse(error: unknown): Response {
  const { status, code, message } = problemOf(error);
  const body = { type: 'about:blank', title: STATUS_CODES[status], status, code, detail: message };
  const wait = status === 429 && { 'retry-after': String(WINDOW_SECONDS) };
  return Response.json(body, { status, headers: { 'content-type': 'application/problem+json', ...wait } });
}
