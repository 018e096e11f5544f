// What a change run knows beyond any other run.

import { z } from 'zod';
import { CAUSES, errandSchema } from '../../api/errand.ts';
import { messageSchema } from '../../messages/schema.ts';
import type { Run } from '../../rules/state/run.ts';
import { sectionSchema } from '../../rules/state/task.ts';
import { strings } from '../../rules/state/values.ts';

export const issueSchema = z.object({ number: z.int(), title: z.string(), url: z.string() });

/** Each picture is an artifact. A page that a commit does not have has none. */
export const pageSchema = z.object({ path: z.string(), before: z.string().nullable(), after: z.string().nullable() });

const picturesSchema = z.object({ pages: z.array(pageSchema), problem: messageSchema.nullable() });
export type Pictures = z.infer<typeof picturesSchema>;

export const changeStateSchema = z.object({
  /** Why Zeus started it, if no person did. */
  cause: z.enum(CAUSES).nullable(),
  title: z.string(),
  /** What the user typed, if anything. */
  request: z.string().nullable(),
  /** Its text is the artifact `ISSUE_ARTIFACT`. */
  issue: issueSchema.nullable(),
  /** What was asked of the runs that it follows up. */
  earlier: strings,
  attachments: strings,
  parts: errandSchema.shape.parts,
  prepared: errandSchema.shape.prepared,
  wantsPlan: z.boolean(),
  pictures: picturesSchema.optional(),
});
export type Change = z.infer<typeof changeStateSchema>;

export const changeOf = ({ own }: Run) => own as Change;

export const ISSUE_ARTIFACT = 'issue.md';

/** The keys of the one task of a small change, and of the planner's. */
export const [WHOLE, PLANNER] = ['change', '@plan'];

const planSchema = z.object({ text: z.string(), sections: z.array(sectionSchema.extend({ text: z.string() })) });
export type Plan = z.infer<typeof planSchema>;

/** It is the planner's advice, and goes on no branch. */
export function planOf({ tasks }: Run): Plan | null {
  const advice = tasks.find(({ key }) => key === PLANNER)?.advice;
  return advice ? planSchema.parse(JSON.parse(advice)) : null;
}

declare module '../../rules/jobs.ts' {
  interface JobResults {
    picture_pages: Pictures;
  }
}
