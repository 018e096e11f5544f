import { z } from 'zod';
import { pullJsonSchema } from './pulls.ts';

export const projectSchema = z.object({
  preview: z.object({
    status: z.enum(['stopped', 'starting', 'running', 'failed']),
    url: z.string().nullable(),
    login: z
      .object({ path: z.string(), fields: z.array(z.object({ label: z.string(), value: z.string() })) })
      .nullable()
      .describe('Where the test user signs in, and what they enter.'),
    output: z.string(),
  }),
  isMissing: z.boolean().describe('The folder has been moved or deleted.'),
  remote: z.string().nullable(),
  gh: z.boolean().describe('Whether a push also opens a pull request.'),
  pull: pullJsonSchema.nullable(),
  hasBranch: z.boolean().describe('Without it there is nothing to apply, pack or preview, as after a merge.'),
  leavesPull: z.string().nullable().describe('What deleting the run does to its open pull request.'),
  ownsFolder: z.boolean().describe('Whether deleting the run deletes its folder.'),
  ownsBranch: z.boolean().describe('Whether it deletes its branch.'),
});

export type ProjectJson = z.infer<typeof projectSchema>;

export const diffSchema = z.object({
  diff: z.string(),
  omitted: z.array(z.string()).describe('Files too large to show.'),
});

export type DiffJson = z.infer<typeof diffSchema>;
