import { expect, test } from 'vitest';
import { z } from 'zod';
import { english, wordsOf } from './index.ts';
import { describeIssues } from './issues.ts';

const schema = z.strictObject({
  name: z.string().min(1).max(3),
  count: z.int().min(1).max(9).optional(),
  budget: z.strictObject({ usd: z.number().positive() }).optional(),
  mode: z.enum(['auto', 'ask']).optional(),
  key: z.string().regex(/^\d$/).optional(),
});

test.for([
  [{ name: undefined }, '"name" is missing.'],
  [{ name: '' }, '"name" must not be empty.'],
  [{ name: 'long' }, '"name" must have at most 3 characters.'],
  [{ count: 1.5 }, '"count" must be a whole number.'],
  [{ count: 0, mode: 'x' }, '"count" must be at least 1. "mode" must be one of auto, ask.'],
  [{ budget: { usd: 0, won: 1 } }, '"budget.usd" must be more than 0. Zeus does not know "budget.won".'],
  [{ key: 'x' }, '"key" is not valid.'],
])('%j is said in a sentence, in both languages', ([value, sentence]) => {
  const said = describeIssues(schema.safeParse({ name: 'a', ...value }).error);
  expect(english(said)).toBe(sentence);
  expect(wordsOf(said, 'ko')).not.toMatch(/must|is |know/);
});
