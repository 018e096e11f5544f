// What a change run knows beyond any other run.

import { z } from 'zod';
import { messageSchema } from '../../core/messages/schema.ts';
import type { Draft, KindTypes, None } from '../../core/rules/kind-rules.ts';
import { deliveredBy } from '../../core/rules/outcome.ts';
import { findTask } from '../../core/rules/run.ts';
import { playedSchema } from '../../core/rules/state/pages.ts';
import type { Run } from '../../core/rules/state/run.ts';
import { sectionSchema } from '../../core/rules/state/task.ts';
import { strings } from '../../core/rules/state/values.ts';
import { CAUSES, errandSchema } from '../../shared/api/errand.ts';
import type { JobContext } from '../../shared/jobs/context.ts';

export const issueSchema = z.object({ number: z.int(), title: z.string(), url: z.string() });

const picturesSchema = z.object({ pages: z.array(playedSchema), problem: messageSchema.nullable() });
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
  choice: errandSchema.shape.choice,
  wantsPlan: z.boolean(),
  /** The first of the user's uncommitted files that it has begun without. */
  uncommitted: strings.optional(),
  pictures: picturesSchema.optional(),
});
export type Change = z.infer<typeof changeStateSchema>;

export const ISSUE_ARTIFACT = 'issue.md';

/** The keys of the one task of a small change, and of the planner's. */
export const [WHOLE, PLANNER] = ['change', '@plan'];

const planSchema = z.object({ text: z.string(), sections: z.array(sectionSchema.extend({ text: z.string() })) });
export type Plan = z.infer<typeof planSchema>;

/** The plan is a document of the planner's, and goes on no branch. */
export function planOf(run: ChangeRun): Plan | null {
  const planner = findTask(run, PLANNER);
  const text = planner && deliveredBy(planner);
  return text ? planSchema.parse(JSON.parse(text)) : null;
}

export interface ChangeTypes extends KindTypes {
  state: Change;
  jobs: { picture_pages: Pictures };
  events: None;
  signals: None;
  decisions: 'confirm_change_plan';
}

export type ChangeRun = Run<Change>;
export type ChangeDraft = Draft<ChangeTypes>;
export type ChangeContext = JobContext<ChangeTypes>;
