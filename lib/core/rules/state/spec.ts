// What a task is for, and how it has ended.

import { z } from 'zod';
import { messageSchema } from '../../messages/schema.ts';
import { strings } from './values.ts';

/** The agent may answer in words instead of working. With `or_ask_for_plan` it may also call for a plan. */
const mayAnswer = z.enum(['plainly', 'or_ask_for_plan']).optional();

const inContest = {
  /** The key of the task that the contest is about. */
  of: z.string(),
  /** Time at work or waiting for the provider. Waits for a slot, and pauses, don't count. */
  spentMs: z.number(),
};

export const specSchema = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('code'),
    mayAnswer,
    /** For the first part of a split task: the task whose section and work it shares, and how many steps are its own. */
    part: z.object({ of: z.string(), steps: z.number() }).optional(),
    /** Why it may land without changing any code: a person has accepted it as done, or its first part has landed. */
    mayBeEmpty: z.enum(['accepted', 'split']).optional(),
  }),
  // A plan that lands on the branch. The planner may put questions to the user once.
  z.object({ type: z.literal('plan'), mayAsk: z.boolean() }),
  // A change to the app or its specs after a test run, for the scenarios with these ids.
  z.object({ type: z.literal('repair'), scenarios: strings }),
  // Only runs the checks. An agent is called if they fail.
  z.object({ type: z.literal('check') }),
  // Lands the work of another commit, which becomes the landing's second parent. `lacks` says why it is no full success.
  z.object({ type: z.literal('merge'), commit: z.string(), lacks: z.string().optional() }),
  // A file for Zeus to read, which goes on no branch. The run can do without it.
  z.object({ type: z.literal('document'), mayAnswer }),
  // `schema` is the JSON Schema of the answer, as text.
  z.object({ type: z.literal('question'), schema: z.string().optional() }),
  // A review of the running app, with no work of its own.
  z.object({ type: z.literal('inspection') }),
  // Checks and proves the run's branch against `base`, and lands nothing. `leavesWorkTo` names a task that may go on from it.
  z.object({
    type: z.literal('verification'),
    base: z.string(),
    isReviewed: z.boolean(),
    leavesWorkTo: z.string().optional(),
  }),
  // One rival attempt at another task. `number` counts from 1.
  z.object({ type: z.literal('entry'), ...inContest, number: z.number(), mayAnswer }),
  // Writes tests that tell tied entries apart.
  z.object({ type: z.literal('tie_break'), ...inContest }),
]);
export type Spec = z.infer<typeof specSchema>;

export const outcomeSchema = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('landed'),
    commit: z.string(),
    /** The first few files that the commit changed. */
    changed: strings.optional(),
    /** Why the commit was undone. */
    rolledBack: messageSchema.optional(),
  }),
  // A document, or the answer to a question. An inspection's text is empty, since it gives findings.
  z.object({ type: z.literal('delivered'), text: z.string() }),
  // The entry's work has become that of its task.
  z.object({ type: z.literal('won') }),
  // The agent gave an answer in place of work. It is in the task's `account`.
  z.object({ type: z.literal('answered') }),
  // Skipped only because a task that it depends on did not land.
  z.object({ type: z.literal('orphaned') }),
  // Any other end. The task's `reason` says why.
  z.object({ type: z.literal('unfinished') }),
]);
export type TaskOutcome = z.infer<typeof outcomeSchema>;
