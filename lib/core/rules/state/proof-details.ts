// What the trials have shown of each changed line. It is too much for a run's state, and so is an artifact.

import { z } from 'zod';

/**
 * A test fails when this very line is spoilt or taken out (`noticed`), or when the whole part is that it lies `within`.
 * Otherwise tests only `run` it, or none does (`unrun`). It is `unnoticed` where Zeus can't see which lines run, and
 * `untried` where its part has had no trial of its own.
 */
export const MARKS = ['noticed', 'within', 'run', 'unrun', 'unnoticed', 'untried'] as const;
export type Mark = (typeof MARKS)[number];

export const isMissed = (mark: Mark) => mark === 'run' || mark === 'unrun' || mark === 'unnoticed';

export const markedLineSchema = z.object({
  line: z.int(),
  mark: z.enum(MARKS),
  part: z.int().describe('An index into `parts`.'),
  fault: z.string().optional().describe('The line with a small fault, with which the tests still pass.'),
});
export type MarkedLine = z.infer<typeof markedLineSchema>;

const without = z.string().describe('What it printed when it failed without the change.');

export const triedPartSchema = z.object({
  name: z.string(),
  hasCoverage: z.boolean().describe('Whether Zeus has seen which of its lines run.'),
  isRefactored: z.boolean().describe('A fault was put in, since taking the change out keeps behaviour.'),
  tests: z.array(z.object({ name: z.string(), without })).describe('The first of those that notice it.'),
});

export const triedTestSchema = z.object({
  name: z.string(),
  without,
  written: z.object({ file: z.string(), line: z.int(), code: z.string() }).optional(),
});
export type TriedTest = z.infer<typeof triedTestSchema>;

export const proofDetailsSchema = z.object({
  /** `text` is the file as it was measured, by which its lines are found again in a later version. */
  files: z.array(z.object({ path: z.string(), text: z.string(), lines: z.array(markedLineSchema) })),
  parts: z.array(triedPartSchema),
  tests: z.array(triedTestSchema),
});
export type ProofDetails = z.infer<typeof proofDetailsSchema>;
