import type { z } from 'zod';

/** Null for a line that is not JSON, or not of a kind that the schema knows. Neither may fail a turn. */
export function parseLine<T>(schema: z.ZodType<T>, line: string): T | null {
  try {
    return schema.parse(JSON.parse(line));
  } catch {
    return null;
  }
}
