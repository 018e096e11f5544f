import type { Step } from './schema.ts';

/** The ids of all the steps that must have ended before this one begins. */
export function ancestorsOf(steps: Step[], { needs }: Step): Set<string> {
  const [found, byId] = [new Set(needs), new Map(steps.map((step) => [step.id, step]))];
  for (const id of found) for (const earlier of byId.get(id)?.needs ?? []) found.add(earlier);
  return found;
}

export const graphOf = (steps: Step[]) => steps.map(({ id, needs }) => ({ key: id, dependsOn: needs }));
