import { z } from 'zod';
import { say } from '../../core/messages/index.ts';
import { asIssue } from '../../core/messages/issues.ts';
import type { InFleet } from '../../shared/api/request.ts';
import { branchShape, descriptionSchema, repositoryShape, requestSchema } from '../../shared/api/request.ts';

export const verifyRequestSchema = requestSchema
  .extend({
    ...repositoryShape,
    kind: z.literal('verify'),
    ref: z
      .string()
      .trim()
      .regex(/^[^\s\p{Cc}-][^\s\p{Cc}]{0,1999}$/u, asIssue(say.git.badBranchName))
      .optional()
      .describe(
        "A branch, a commit, a range A..B, or a pull request's number or address. By default, the files on disk.",
      ),
    base: branchShape.base.describe('The branch that it is meant for. By default, the default branch.'),
    description: descriptionSchema.optional().describe('What the change is meant to do, for the reviewer and the fix.'),
    refactoring: z.boolean().default(false).describe('The change keeps all behaviour.'),
    review: z.boolean().default(false).describe('Have an agent review it.'),
    fix: z.boolean().default(false).describe('Have an agent mend what is found, on a branch of its own.'),
    fresh: z.boolean().default(false).describe('Verify again although these files have a verdict.'),
  })
  .strict();

export type VerifyRequest = InFleet<typeof verifyRequestSchema>;
