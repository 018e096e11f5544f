import { z } from 'zod';
import { FITS } from '../../core/rules/state/contest.ts';

/** Entries go by their keys. Each is among the run's `workflowTasks`, with its diff, findings, cost and time. */
export const contestJsonSchema = z.object({
  entries: z.array(
    z.object({
      key: z.string(),
      number: z.int(),
      ref: z.string().nullable().describe('Where its work is, until the run is deleted.'),
      ms: z.number().describe('Its time at work, without waits for a slot or for the others.'),
      lines: z.int().nullable().describe('Those that it changes, its tests aside.'),
    }),
  ),
  tests: z.array(
    z.object({
      author: z.string(),
      name: z.string(),
      on: z.record(z.string(), z.enum(FITS)).describe("`unfit`: it needs a name or a file of its author's own."),
      isSound: z.boolean().nullable().describe('The ruling on a test that a rival fails.'),
      notes: z.string(),
    }),
  ),
  winner: z.string().nullable(),
  why: z.string().nullable(),
  added: z.array(z.string()).describe("The rivals' test files that were added to the winner's work."),
});
export type ContestJson = z.infer<typeof contestJsonSchema>;
