// What a workflow would do, for a dry run.

import { z } from 'zod';
import { USUAL_ENTRIES } from '../../../core/rules/contests/entries.ts';
import { layersOf } from '../../../core/rules/graph.ts';
import type { Settings } from '../../../core/rules/settings.ts';
import { MOST_ITEMS, USUAL_TRIES } from './limits.ts';
import { graphOf } from './needs.ts';
import { changesCode, type Definition, type Step, TYPES } from './schema.ts';

export const outlineSchema = z.object({
  order: z.array(z.array(z.string())).describe('The steps of one list can run side by side.'),
  steps: z.array(
    z.object({
      id: z.string(),
      type: z.enum(TYPES),
      needs: z.array(z.string()),
      mostTimes: z.int().describe('Over its items and its tries.'),
      mostAgentCalls: z.int(),
    }),
  ),
  mostAgentCalls: z
    .int()
    .describe('Unless a person has a task tried again. A run that a step starts has its own bound.'),
  mostRuns: z.int().describe('That its steps can start.'),
});

/** A contest has its entries, a tie-break and the task itself. */
function mostTasksOf(step: Step, { contest, contestOnFailure }: Settings): number {
  if (step.type === 'read') return 1;
  if (!changesCode(step)) return 0;
  const entries = step.contest ?? contest ?? (contestOnFailure ? USUAL_ENTRIES : 0);
  return entries ? (Array.isArray(entries) ? entries.length : entries) + 2 : 1;
}

export function outlineOf({ steps: given }: Definition, settings: Settings): z.infer<typeof outlineSchema> {
  const layers = layersOf(graphOf(given));
  const { turnsPerTask } = settings.limits;
  const steps = given.map((step) => {
    const { id, type, needs, each, until, tries = USUAL_TRIES } = step;
    const mostTimes = (Array.isArray(each) ? each.length : each ? MOST_ITEMS : 1) * (until ? tries : 1);
    return { id, type, needs, mostTimes, mostAgentCalls: mostTimes * mostTasksOf(step, settings) * turnsPerTask };
  });
  const sum = (counts: number[]) => counts.reduce((all, count) => all + count, 0);
  // In a repository without checks, an agent may be asked to propose some.
  const forChecks = given.some(changesCode) ? turnsPerTask : 0;
  return {
    steps,
    order: Array.from({ length: Math.max(...layers.values()) }, (_, index) =>
      steps.flatMap(({ id }) => (layers.get(id) === index + 1 ? id : [])),
    ),
    mostAgentCalls: forChecks + sum(steps.map(({ mostAgentCalls }) => mostAgentCalls)),
    mostRuns: sum(steps.map(({ type, mostTimes }) => (type === 'start' ? mostTimes : 0))),
  };
}
