import { say } from '../messages/index.ts';
import type { Message } from '../messages/message.ts';
import type { Choices } from './state/decision.ts';

export const NO_CHOICES: Choices = { skip: [], tiers: {} };

/** What is wrong with these choices among the tasks with these keys. */
export function choicesProblem(keys: string[], { skip, tiers, include = [] }: Choices): Message | null {
  const [known, skipped] = [new Set(keys), new Set(skip)];
  const unknown = [...skip, ...include, ...Object.keys(tiers)].find((key) => !known.has(key));
  if (unknown !== undefined) return say.run.noOpenTask({ task: unknown });
  return skipped.size > 0 && skipped.size === known.size ? say.run.allLeftOut : null;
}
