import { STATUS_CODES } from 'node:http';
import { say, wordsOf } from '../../core/messages/index.ts';
import type { Language } from '../../core/messages/message.ts';
import { causeOf, isFatal, Problem } from '../../core/messages/problem.ts';
import { logger } from '../../system/machine/logger.ts';
import { isOutage } from '../store/outage.ts';
import { WINDOW_SECONDS } from './rate-limit.ts';

function problemOf(error: unknown): Problem {
  if (error instanceof Problem) return error;
  if (isOutage(error)) return new Problem(503, 'database_away', say.server.databaseAway);
  logger.error(error);
  if (isFatal(error)) return new Problem(507, 'no_room', causeOf(error));
  return new Problem(500, 'internal', say.server.internal);
}

export function problemResponse(error: unknown, language: Language): Response {
  const { status, code, said } = problemOf(error);
  const body = { type: 'about:blank', title: STATUS_CODES[status], status, code, detail: wordsOf(said, language) };
  const wait = status === 429 && { 'retry-after': String(WINDOW_SECONDS) };
  return Response.json(body, { status, headers: { 'content-type': 'application/problem+json', ...wait } });
}
