import { z } from 'zod';
import { asIssue } from '../../core/messages/issues.ts';
import type { InFleet } from '../../shared/api/request.ts';
import { choicesShape, descriptionSchema, repositoryShape, requestSchema } from '../../shared/api/request.ts';
import { milestoneSays } from './messages/index.ts';

export const previewRequestSchema = z.strictObject({
  ...repositoryShape,

  file: z
    .string()
    .regex(/^[^\p{Cc}]{1,4096}$/u)
    .optional()
    .describe('The plan, if it is not `milestone.md`.'),
  phase: z
    .union([z.number(), z.string()])
    .transform(String)
    .refine((phase) => /^\d[\w.]{0,30}$/.test(phase), asIssue(milestoneSays.badPhase))
    .optional(),
  all: z.boolean().optional().describe('Also warn of what the remaining phases need.'),
  ...choicesShape,
  include: choicesShape.skip.describe('The keys of items that would be left to a person, and are to go to an agent.'),
});

export type PreviewRequest = z.infer<typeof previewRequestSchema>;

export const milestoneRequestSchema = requestSchema
  .extend({
    ...previewRequestSchema.shape,
    kind: z.literal('milestone'),
    description: descriptionSchema.optional().describe('What you intend. Every agent is told.'),
    oversight: z.enum(['auto', 'ask']).default('ask'),
    all: z.boolean().default(false).describe('Carry on through the remaining phases.'),
    yes: z.boolean().default(false).describe('The phase needs no confirmation.'),
    digest: z
      .string()
      .max(200)
      .optional()
      .describe("The preview's, so that a phase that has changed since is refused."),
    draft: z.boolean().default(false).describe('Have the planner draft the missing documents from the description.'),
  })
  .strict();

export type MilestoneRequest = InFleet<typeof milestoneRequestSchema>;
