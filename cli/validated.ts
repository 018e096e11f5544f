import type { z } from 'zod';
import { describeIssues } from '../lib/documents/issues.ts';
import { Problem } from '../lib/problem.ts';

export function validated<T extends z.ZodType>(schema: T, value: unknown): z.infer<T> {
  const { data, error } = schema.safeParse(value);
  if (error) throw new Problem(400, 'invalid', describeIssues(error));
  return data;
}
