import { z } from 'zod';
import { asIssue } from '../../core/messages/issues.ts';
import type { InFleet } from '../../shared/api/request.ts';
import {
  attachmentsSchema,
  branchShape,
  descriptionSchema,
  repositoryShape,
  requestSchema,
} from '../../shared/api/request.ts';
import { changeSays } from './messages/index.ts';

/** The repository's address, and the issue's number. */
export const ISSUE = /^(?:#|(https?:\/\/\S+?)(?:\/-)?\/(?:issues|work_items)\/)?([1-9]\d{0,8})\/?(?:[?#]\S*)?$/;

export const changeRequestSchema = requestSchema
  .extend({
    ...repositoryShape,
    kind: z.literal('change'),
    description: descriptionSchema.optional().describe('The request. With an issue, what you have to add to it.'),
    issue: z
      .union([z.number(), z.string().max(2000)])
      .transform((given) => String(given).trim())
      .refine((given) => ISSUE.test(given), asIssue(changeSays.badIssue))
      .optional()
      .describe("The number or the address of an issue on the repository's forge."),
    attachments: attachmentsSchema.default([]),
    ...branchShape,
    uncommitted: z.boolean().default(false).describe('Begin at the files on disk, and leave those as they are.'),
    plan: z.boolean().default(false).describe('Have the planner divide it into tasks first.'),
    oversight: z.enum(['auto', 'ask']).default('auto'),
  })
  .strict();

export type ChangeRequest = InFleet<typeof changeRequestSchema>;
