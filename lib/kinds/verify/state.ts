// What a verify run knows beyond any other run.

import { z } from 'zod';
import { messageSchema } from '../../core/messages/schema.ts';
import type { Draft, KindTypes, None } from '../../core/rules/kind-rules.ts';
import { hasLanded } from '../../core/rules/outcome.ts';
import type { Run } from '../../core/rules/state/run.ts';
import { givesVerdict } from '../../core/rules/variants.ts';
import type { JobContext } from '../../shared/jobs/context.ts';

export const subjectSchema = z.object({
  ref: z.string().nullable().describe('As it was asked for. Null for the files on disk.'),
  commit: z.string(),
  base: z.string().describe('The commit that it is compared with.'),
  onto: z.string().describe('The branch that it is meant for, or else the base.'),
  branch: z.string().nullable().describe('The local branch that has all of it.'),
  pull: z.int().nullable(),
});
export type Subject = z.infer<typeof subjectSchema>;

export const verifyStateSchema = z.object({
  subject: subjectSchema,
  title: z.string(),
  /** The base as the user named it. */
  namedBase: z.string().optional(),
  /** What the user says that it is for, and what its pull request or its commits say. */
  request: z.string().nullable(),
  said: z.string(),
  isEmpty: z.boolean(),
  isRefactoring: z.boolean(),
  wantsFix: z.boolean(),
  notes: z.array(messageSchema),
  /** Stands for all that the verdict depends on. Null where it can't serve a second time. */
  question: z.string().nullable(),
});
export type Verify = z.infer<typeof verifyStateSchema>;

/** The keys of its tasks. */
export const [VERIFY, FIX, VERIFY_AGAIN] = ['verify', 'fix', 'verify-fix'];

export interface VerifyTypes extends KindTypes {
  state: Verify;
  jobs: None;
  events: None;
  signals: None;
  decisions: never;
}

export type VerifyRun = Run<Verify>;
export type VerifyDraft = Draft<VerifyTypes>;
export type VerifyContext = JobContext<VerifyTypes>;

/** The one whose verdict stands. */
export const lastVerification = ({ tasks }: VerifyRun) => tasks.findLast(givesVerdict);

export const isFixed = ({ tasks }: VerifyRun) => tasks.some(hasLanded);
