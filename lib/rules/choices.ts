import type { Choices } from './state/decision.ts';

export const NO_CHOICES: Choices = { skip: [], tiers: {} };

/** What is wrong with these choices among the tasks with these keys. */
export function choicesProblem(keys: string[], { skip, tiers }: Choices): string | null {
  const [known, skipped] = [new Set(keys), new Set(skip)];
  const unknown = [...skip, ...Object.keys(tiers)].find((key) => !known.has(key));
  if (unknown !== undefined) return `The phase has no open task ${unknown}.`;
  return skipped.size > 0 && skipped.size === known.size ? 'Every task of the phase is left out.' : null;
}
