import type { Work } from '../../../git/saved-work.ts';
import type { JobContext } from '../../../jobs/context.ts';
import type { Flaws } from '../../../jobs/flaws.ts';
import { parsePlan, planDoubts } from '../../../plans/plan.ts';
import { readPlanFiles } from '../../../plans/plan-files.ts';
import { uncoveredFeatures } from '../coverage.ts';
import { buildSays } from '../messages/index.ts';
import { buildOf } from '../state.ts';

/** A plan with a gap is better than none. The gap then rules out SUCCESS. */
export async function planFlaws({ run, pool }: JobContext, { commit, changed }: Work): Promise<Flaws> {
  const files = await readPlanFiles(pool, commit);
  const { plan, problems } = parsePlan(files);
  const uncovered = run.phase === 'planning' ? uncoveredFeatures(run, plan) : [];
  const lost = (buildOf(run).followUp?.scenarios ?? []).filter(
    ({ id }) => !plan.scenarios.some((kept) => kept.id === id),
  );
  return {
    problems: [...problems, ...lost.map(({ id }) => buildSays.earlierScenarioGone({ id }))],
    doubts: [
      ...(problems.length === 0 ? planDoubts(files, changed) : []),
      ...uncovered.map((feature) => buildSays.uncoveredFeature({ feature })),
    ],
  };
}
