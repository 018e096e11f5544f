import { z } from 'zod';
import { messageSchema } from '../../core/messages/schema.ts';
import { correctionsSchema } from '../../core/rules/settings.ts';
import { projectFactsSchema } from '../../core/rules/state/project.ts';
import { sectionSchema } from '../../core/rules/state/task.ts';
import { scenarioSchema } from '../../core/rules/state/tests.ts';
import { strings } from '../../core/rules/state/values.ts';
import { pageFlawSchema } from '../../project/browser/pages/flaws.ts';
import { parseSchema } from '../../project/descriptions/schema.ts';
import { briefSchema } from '../../project/plans/brief.ts';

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

/** One page of the app, as the scenarios left it or as a new user finds it. */
const pageSchema = z.object({
  path: z.string(),
  isEmpty: z.boolean(),
  flaws: z.array(pageFlawSchema),
  /** Artifacts. A page that does not load has none. */
  desktop: z.string().nullable(),
  phone: z.string().nullable(),
});
export type Page = z.infer<typeof pageSchema>;

/** Whether the data that the scenarios entered outlived a restart. `unseen`: none of it showed even before. */
const restartSchema = z.object({ outcome: z.enum(['kept', 'lost', 'unseen']), cause: messageSchema.optional() });
export type Restart = z.infer<typeof restartSchema>;

/** What came of following the README in a fresh clone: the commands that worked, or else why none did. */
const handoverSchema = z.object({ commands: strings, cause: messageSchema.optional(), output: z.string().optional() });
export type Handover = z.infer<typeof handoverSchema>;

export const buildSchema = z.object({
  parse: parseSchema,
  /** How often the plan has been made again during the implementation. */
  replans: z.number(),
  corrections: correctionsSchema.optional(),
  followUp: followUpSchema.optional(),
  /** The names of the files that came with the request. */
  attachments: strings.optional(),
  plan: z
    .object({
      sections: z.array(sectionSchema),
      scenarios: z.array(scenarioSchema),
      nonFeatures: strings.optional(),
      brief: briefSchema.optional(),
    })
    .nullable(),
  /** The user's edit, until it is on the branch. */
  planEdit: planEditSchema.optional(),
  /** What the next healer is told, and the signature of each test run's failures. The rest is of the last run. */
  healing: z.object({
    instructions: z.string(),
    signatures: strings,
    serverLog: z.string().optional(),
    project: projectFactsSchema.optional(),
  }),
  /** These three are of the last test run, if no scenario failed in it. */
  pages: z.array(pageSchema).optional(),
  restart: restartSchema.optional(),
  handover: handoverSchema.optional(),
  /** The commit whose pages the reviewer was last shown. */
  inspected: z.string().optional(),
});
export type Build = z.infer<typeof buildSchema>;
