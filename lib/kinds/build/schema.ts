import { z } from 'zod';
import { correctionsSchema } from '../../rules/settings.ts';
import { projectFactsSchema } from '../../rules/state/project.ts';
import { sectionSchema } from '../../rules/state/task.ts';
import { scenarioSchema } from '../../rules/state/tests.ts';
import { strings } from '../../rules/state/values.ts';
import type { Stored } from '../../rules/stored.ts';

/** A null text removes the file. */
const fileEditSchema = z.object({ path: z.string(), text: z.string().nullable() });
export type FileEdit = z.infer<typeof fileEditSchema>;

/** `also` is what follows from it in other files. */
const planEditSchema = fileEditSchema.extend({ also: z.array(fileEditSchema).optional() });
export type PlanEdit = z.infer<typeof planEditSchema>;

/** What a run inherits from those before it in its folder. */
const followUpSchema = z.object({
  /** Their descriptions, the first first. */
  requests: strings,
  scenarios: z.array(scenarioSchema),
  /** The paths of their specs. */
  specs: strings,
});
export type FollowUp = z.infer<typeof followUpSchema>;

export const buildSchema = z.object({
  corrections: correctionsSchema.optional(),
  followUp: followUpSchema.optional(),
  plan: z
    .object({ sections: z.array(sectionSchema), scenarios: z.array(scenarioSchema), nonFeatures: strings.optional() })
    .nullable(),
  /** The user's edit, until it is on the branch. */
  planEdit: planEditSchema.optional(),
  /** What the next healer is told, and the signature of each test run's failures. The rest is of the last run. */
  healing: z.object({
    brief: z.string(),
    signatures: strings,
    serverLog: z.string().optional(),
    project: projectFactsSchema.optional(),
  }),
});
export type Build = z.infer<typeof buildSchema>;

/** Version 1 had these among the run's own fields. */
export const upgrade = ({ corrections, followUp, plan, planEdit, healing }: Stored) => ({
  corrections,
  followUp,
  plan,
  planEdit,
  healing,
});
