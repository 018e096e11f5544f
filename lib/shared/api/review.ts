// A finished change as the API gives it for review.

import { z } from 'zod';
import { WEIGHTS } from '../../core/rules/remarks.ts';
import { appAccessSchema, playedShape } from '../../core/rules/state/pages.ts';
import { markedLineSchema, triedPartSchema, triedTestSchema } from '../../core/rules/state/proof-details.ts';
import { RESULTS } from '../../core/rules/state/statuses.ts';
import { SECTION_NAMES } from '../reports/review.ts';

const itemSchema = z.object({
  weight: z.enum([...WEIGHTS, 'shown']),
  file: z.string().nullable().describe('From the top of the repository.'),
  line: z.number().nullable(),
  text: z.string(),
  namesPlace: z.boolean().optional().describe('The text has the file and the line in it.'),
  evidence: z.string().optional().describe('For a claim: what shows it, or why nothing does.'),
  tests: z.array(z.string()).optional(),
});
export type ReviewItemJson = z.infer<typeof itemSchema>;

const sectionsSchema = z.array(
  z.object({ name: z.enum(SECTION_NAMES), title: z.string(), items: z.array(itemSchema) }),
);

export const reviewJsonSchema = z.object({
  sections: sectionsSchema.describe('Those that have items, in the order in which to read them.'),
  top: z.string().describe('The top of the repository.'),
  pages: z.array(playedShape(z.string())),
  access: appAccessSchema.nullable().describe('A seed and a sign-in that an agent has worked out, and Zeus has tried.'),
});
export type ReviewJson = z.infer<typeof reviewJsonSchema>;

/** The order in which files are shown. One that needs `attention` has a finding, a risk, or code that no test notices. */
export const FILE_GROUPS = ['attention', 'code', 'tests', 'other', 'generated'] as const;

const fileSchema = z.object({
  path: z.string(),
  group: z.enum(FILE_GROUPS),
  added: z.int(),
  removed: z.int(),
  version: z.string().describe('It changes when the file does.'),
  diff: z.string().nullable().describe('Null where it is too large. Ask for it by itself with `path`.'),
  marks: z.array(markedLineSchema),
});
export type ChangedFileJson = z.infer<typeof fileSchema>;

export const changesSchema = z.object({
  base: z.string(),
  tip: z.string(),
  earlier: z
    .array(z.object({ id: z.string(), description: z.string(), result: z.enum(RESULTS).nullable() }))
    .describe('The runs that it follows up, and whose work the whole diff has too.'),
  sections: sectionsSchema.describe("The review's, with each line as it is counted at `tip`."),
  files: z.array(fileSchema),
  parts: z.array(triedPartSchema),
  tests: z.array(triedTestSchema),
});
export type ChangesJson = z.infer<typeof changesSchema>;
