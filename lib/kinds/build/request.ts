import { z } from 'zod';
import { correctionsSchema } from '../../core/rules/settings.ts';
import type { InFleet } from '../../shared/api/request.ts';
import { attachmentsSchema, descriptionSchema, dirSchema, requestSchema } from '../../shared/api/request.ts';

export const buildRequestSchema = requestSchema
  .extend({
    kind: z.literal('build').default('build'),
    description: descriptionSchema.optional().describe('Left out to resume the unfinished run in `dir`.'),
    dir: dirSchema.optional(),
    attachments: attachmentsSchema.optional(),
    corrections: correctionsSchema.optional().describe('Replaces these parts of the parse.'),
    followUp: z.boolean().optional().describe('Change the project in `dir`, and run its earlier scenarios again.'),
  })
  .strict();

export type BuildRequest = InFleet<typeof buildRequestSchema>;
