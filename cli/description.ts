import { text } from 'node:stream/consumers';
import { Problem } from '../lib/core/messages/problem.ts';
import { EMPTY, MAX_DESCRIPTION_LENGTH, TOO_LONG } from '../lib/project/descriptions/limits.ts';

/** `-` reads it from stdin, which is the way for one that is too long for a command line. */
export async function readDescription(argument: string): Promise<string> {
  const given = argument === '-' ? await text(process.stdin) : argument;
  if (given.length > MAX_DESCRIPTION_LENGTH) throw new Problem(400, 'invalid', TOO_LONG);
  if (!given.trim()) throw new Problem(400, 'invalid', EMPTY);
  return given.trim();
}
