import { z } from 'zod';
import type { InFleet } from '../../shared/api/request.ts';
import {
  attachmentsSchema,
  branchShape,
  descriptionSchema,
  repositoryShape,
  requestSchema,
} from '../../shared/api/request.ts';

export const askRequestSchema = requestSchema
  .extend({
    ...repositoryShape,
    kind: z.literal('ask'),
    description: descriptionSchema.describe('The question.'),
    base: branchShape.base.describe('The branch, tag or commit that it is about. By default, the files on disk.'),
    attachments: attachmentsSchema.default([]),
  })
  .strict();

export type AskRequest = InFleet<typeof askRequestSchema>;
