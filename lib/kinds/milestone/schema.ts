import { z } from 'zod';
import { messageSchema } from '../../core/messages/schema.ts';
import { choicesSchema } from '../../core/rules/state/decision.ts';
import { sectionSchema } from '../../core/rules/state/task.ts';
import { strings } from '../../core/rules/state/values.ts';
import { milestoneSays } from './messages/index.ts';

export const DOCUMENTS = {
  'SPEC.md': milestoneSays.document.spec,
  'milestone.md': milestoneSays.document.milestone,
  'plan.md': milestoneSays.document.plan,
  'survey.md': milestoneSays.document.survey,
} as const;
export type DocumentName = keyof typeof DOCUMENTS;
export const DOCUMENT_NAMES = Object.keys(DOCUMENTS) as DocumentName[];

const EDGE_REASONS = ['stated', 'same_file', 'imports', 'imported_by', 'planner', 'written_order'] as const;

export const WARNING_KINDS = [
  'outside_phases',
  'odd_checkboxes',
  'unmet',
  'no_checks',
  'uncommitted',
  'unapplied',
  'nothing_to_copy',
  'stale_clone',
  'tools',
  'too_large',
] as const;

const phaseNameSchema = z.object({
  /** What `--phase` takes: the number as written, with `_2` for a second phase that has the same one. */
  id: z.string(),
  number: z.number(),
  title: z.string(),
});
export type PhaseName = z.infer<typeof phaseNameSchema>;

/** What finds an item again after the user has edited the plan. */
const itemMarkSchema = z.object({
  title: z.string(),
  /** Of its words, ticks aside. */
  digest: z.string(),
  phase: phaseNameSchema,
  /** Which of the items with these words in its phase it is, how many those are, and how many the file has. */
  nth: z.number(),
  inPhase: z.number(),
  inFile: z.number(),
});
export type ItemMark = z.infer<typeof itemMarkSchema>;

/** Why a task waits for another. */
export const edgeSchema = z.object({ on: z.string(), reason: z.enum(EDGE_REASONS), file: z.string().nullable() });
export type Edge = z.infer<typeof edgeSchema>;

/** An open item of the plan, as a task. */
const plannedItemSchema = sectionSchema.extend({
  layer: z.number(),
  edges: z.array(edgeSchema),
  /** The open items of later phases that need it. */
  neededBy: strings.optional(),
  /** The item's Markdown, until its section has been written. */
  text: z.string(),
  mark: itemMarkSchema,
  /** The item asks for no change, only for commands to pass. */
  isCheck: z.boolean().optional(),
});
export type PlannedItem = z.infer<typeof plannedItemSchema>;

export const forPeopleSchema = z.array(
  z.object({
    key: z.string().nullable(),
    title: z.string(),
    why: z.string().optional().describe("The planner's reason, once it has read the item."),
    isDisputed: z.boolean().optional().describe('The planner holds that an agent can do it.'),
  }),
);

/** One phase of the plan, as a run carries it out. */
const phasePlanSchema = z.object({
  phase: phaseNameSchema,
  /** Changes when the phase's open items do. */
  digest: z.string(),
  items: z.array(plannedItemSchema),
  /** The keys of the items whose order the text leaves open. */
  unclear: strings,
  /** All of its open items, and those that the planner is to read in order to say who does them. */
  open: z.array(z.object({ key: z.string(), title: z.string() })).optional(),
  inDoubt: z.array(z.object({ key: z.string(), text: z.string() })).optional(),
  /** The titles of the items that the user left out. */
  leftOut: strings,
  /** The items and steps that need a person, or act on the outside world. A step has no key. */
  forPeople: forPeopleSchema.optional(),
  /** What goes under the plan's notes heading, once the phase has ended. */
  note: strings.nullable(),
});
export type PhasePlan = z.infer<typeof phasePlanSchema>;

/** `subject` is the lines, files or tasks that it is about. */
const warningSchema = z.object({ kind: z.enum(WARNING_KINDS), subject: z.string(), text: messageSchema });
export type Warning = z.infer<typeof warningSchema>;

export const documentNames = z.array(z.enum(DOCUMENT_NAMES));

export const milestoneStateSchema = z.object({
  /** The plan's path within the project. */
  file: z.string(),
  /** What the user said about the run, if anything. */
  request: z.string().nullable(),
  /** The phase to read next: the one asked for, then each that follows. Null for the first that is open. */
  target: z.string().nullable(),
  /** Whether to carry on through the remaining phases. */
  all: z.boolean(),
  /** Whether the first phase needs no confirmation. */
  yes: z.boolean(),
  /** The digest of the phase as the user confirmed it. */
  confirmed: z.string().nullable(),
  /** What the user changed in the first phase before confirming it. */
  choices: choicesSchema,
  /** The keys of items that seemed to need a person, and go to an agent after all on the planner's reading. */
  givenToAgents: strings.optional(),
  /** The digest of the plan's items when the run began. Keys mean the same only while it does. */
  planDigest: z.string(),
  missing: documentNames,
  /** What the planner is to draft the missing documents from, until the drafts are approved. */
  intent: z.string().nullable(),
  /** The documents that the planner drafts. Until they are applied, only the branch has them. */
  drafted: documentNames,
  /** The phase that is being confirmed or put in order. */
  upcoming: phasePlanSchema.nullable(),
  begun: z.array(phasePlanSchema),
  /** The first phase that is still open after the last ticks. */
  next: phaseNameSchema.nullable(),
  /** Items that landed and could not be ticked. */
  conflicts: z.array(messageSchema),
  warnings: z.array(warningSchema),
});
export type Milestone = z.infer<typeof milestoneStateSchema>;
