import { z } from 'zod';
import { messageSchema } from '../../messages/schema.ts';
import { TIERS } from '../roles.ts';
import { moment, strings } from './values.ts';

/** What the user changed among the tasks that they were asked to confirm. */
export const choicesSchema = z.object({
  skip: strings,
  tiers: z.record(z.string(), z.enum(TIERS)),
  /** What would be left to a person, and is to go to an agent all the same. */
  include: strings.optional(),
});
export type Choices = z.infer<typeof choicesSchema>;

const optionSchema = z.object({
  key: z.string(),
  label: messageSchema,
  /** Another word that chooses it. */
  alias: z.string().optional(),
  /** Why it can't be chosen now. */
  disabled: messageSchema.optional(),
  /** The option is refused without a note. */
  needsNote: z.boolean().optional(),
});
export type Option = z.infer<typeof optionSchema>;

export const storedDecisionSchema = z.object({
  id: z.string(),
  /** Names the question within its run, so that asking again finds the earlier answer. */
  key: z.string(),
  kind: z.string(),
  task: z.string().nullable(),
  question: messageSchema,
  evidence: z.array(z.object({ label: z.string(), text: messageSchema })),
  options: z.array(optionSchema),
  /** The keys of the tasks among which the answer may choose. */
  offered: strings.optional(),
  /** The id of the decision of another run, which this one has started, that it stands for. */
  relays: z.string().optional(),
  /** Whether a note with its answer is read, where that does not follow from the run's agents. */
  takesNote: z.boolean().optional(),
  /** What `auto` oversight takes. Null when only a person may answer. */
  fallback: z.object({ option: z.string(), reason: messageSchema, undo: messageSchema }).nullable(),
  status: z.enum(['open', 'answered', 'withdrawn']),
  answer: z
    .object({
      option: z.string(),
      note: z.string(),
      by: z.enum(['user', 'auto']),
      /** Of the token with which a user answered. */
      name: z.string().optional(),
      at: moment,
      choices: choicesSchema.optional(),
    })
    .nullable(),
  openedAt: moment,
});
export type Decision = z.infer<typeof storedDecisionSchema>;
