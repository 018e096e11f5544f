import { z } from 'zod';
import { parseJsonSchema } from './request.ts';

const names = z.array(z.string());

export const parsedSchema = z.object({
  parse: parseJsonSchema,
  choices: z.object({ industry: names, frontend: names, backend: names, db: names }).describe('What the parser knows.'),
});

export type ParsedJson = z.infer<typeof parsedSchema>;

export const planSchema = z.object({
  commit: z.string().nullable(),
  editable: z.boolean(),
  takesText: z.boolean().describe('False where tasks can only be removed, since their agent follows no edits.'),
  scenarios: z
    .array(z.object({ id: z.string(), title: z.string() }))
    .describe('Those that can be removed with a task.'),
  files: z.array(
    z.object({
      path: z.string(),
      text: z.string(),
      task: z.string().nullable().describe("A section's title."),
      scenarios: names.describe('Those that go with it if it is removed.'),
    }),
  ),
});

export type PlanJson = z.infer<typeof planSchema>;
