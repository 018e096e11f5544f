import { isAbsolute } from 'node:path';
import { z } from 'zod';
import { agentNameSchema, MAX_DESCRIPTION_LENGTH, settingsSchema } from '../rules/settings.ts';

export const descriptionSchema = z
  .string()
  .max(
    MAX_DESCRIPTION_LENGTH,
    `The description is longer than ${MAX_DESCRIPTION_LENGTH.toLocaleString('en')} characters.`,
  )
  .trim()
  .min(1, 'The description is empty. Say in a sentence what to build.');

export const runRequestSchema = settingsSchema
  .extend({
    kind: z.literal('build').default('build'),
    description: descriptionSchema.optional().describe('Left out to resume the unfinished run in `dir`.'),
    dir: z
      .string()
      .max(4096)
      .refine((dir) => isAbsolute(dir) && !/\p{Cc}/u.test(dir), 'The folder must be an absolute path.')
      .optional(),
    agent: agentNameSchema.optional(),
    fresh: z.boolean().default(false).describe("Start anew although the folder's state file is unfinished."),
  })
  .strict();
export type RunRequest = z.infer<typeof runRequestSchema>;
export type RunRequestInput = z.input<typeof runRequestSchema>;

/** One line for the user. Messages that are whole sentences stand alone; others get the name of their field. */
export const describeIssues = ({ issues }: z.ZodError) =>
  issues
    .map(({ path, message }) =>
      message.endsWith('.') || path.length === 0 ? message : `${path.join('.')}: ${message}.`,
    )
    .join(' ');
