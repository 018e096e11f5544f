import type { z } from 'zod';
import { describeIssues } from '../lib/core/messages/issues.ts';
import { Problem } from '../lib/core/messages/problem.ts';

export function validated<T extends z.ZodType>(schema: T, value: unknown): z.infer<T> {
  const { data, error } = schema.safeParse(value);
  if (error) throw new Problem(400, 'invalid', describeIssues(error));
  return data;
}
