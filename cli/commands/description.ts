import { text } from 'node:stream/consumers';
import { describeIssues, descriptionSchema } from '../../lib/engine/run-request.ts';
import { Problem } from '../../lib/problem.ts';

/** `-` reads it from stdin, which is the way for one that is too long for a command line. */
export async function readDescription(argument: string): Promise<string> {
  const { data, error } = descriptionSchema.safeParse(argument === '-' ? await text(process.stdin) : argument);
  if (error) throw new Problem(400, 'invalid', describeIssues(error));
  return data;
}
