// What an ask run knows beyond any other run.

import { z } from 'zod';
import type { Draft, KindTypes, None } from '../../core/rules/kind-rules.ts';
import { deliveredBy } from '../../core/rules/outcome.ts';
import type { Run } from '../../core/rules/state/run.ts';
import { strings } from '../../core/rules/state/values.ts';

export const mentionSchema = z.object({
  text: z.string().describe('As the answer has it, in a code span or as the address of a link.'),
  path: z.string().describe('From the top of the repository.'),
  line: z.int().nullable(),
});
export type Mention = z.infer<typeof mentionSchema>;

export const askStateSchema = z.object({
  /** What was asked of the runs that it follows up. */
  earlier: strings,
  attachments: strings,
  /** The project's files that the answer names. */
  files: z.array(mentionSchema).optional(),
});
export type Ask = z.infer<typeof askStateSchema>;

export interface AskTypes extends KindTypes {
  state: Ask;
  jobs: { find_files: Mention[] };
  events: None;
  signals: None;
  decisions: never;
}

export type AskRun = Run<Ask>;
export type AskDraft = Draft<AskTypes>;

export const answerIn = ({ tasks: [task] }: AskRun) => (task && deliveredBy(task)) ?? null;
