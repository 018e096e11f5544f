// The table from each feature to what shows that it works.

import { coverageOf } from '../kinds/build/coverage.ts';
import { plannedTasks, type Run, type ScenarioResult } from './run.ts';
import type { Task } from './task.ts';

export const STRENGTHS = ['proved', 'weak', 'missing', 'contradicted'] as const;
/** Why a row is not proved. */
export const DOUBTS = [
  ...['failed', 'weak', 'skipped', 'missing', 'flaky', 'faults'],
  ...['no_scenario', 'left_out', 'not_run', 'not_landed', 'check_fails', 'no_checks', 'no_own_test'],
] as const;

export interface Evidence {
  feature: string;
  strength: (typeof STRENGTHS)[number];
  /** Ids of scenarios, or the commands of checks. */
  by: string[];
  doubts: { doubt: (typeof DOUBTS)[number]; scenario: string | null }[];
}

function doubtsOf({ id, status, isFlaky, faults = [] }: ScenarioResult): Evidence['doubts'] {
  const doubts =
    status !== 'passed'
      ? [status]
      : [...(isFlaky ? ['flaky' as const] : []), ...(faults.length > 0 ? ['faults' as const] : [])];
  return doubts.map((doubt) => ({ doubt, scenario: id }));
}

const because = (doubt: (typeof DOUBTS)[number]) => [{ doubt, scenario: null }];

function ofScenarios(run: Run): Evidence[] {
  const results = run.tests.scenarios;
  return coverageOf(run, results.length > 0 ? results : (run.plan?.scenarios ?? [])).map(
    ({ feature, scenarios, isLeftOut }): Evidence => {
      const by = scenarios.map(({ id }) => id);
      const own = results.filter(({ id }) => by.includes(id));
      if (own.length === 0) {
        const doubts = because(by.length > 0 ? 'not_run' : isLeftOut ? 'left_out' : 'no_scenario');
        return { feature, strength: 'missing', by, doubts };
      }
      const doubts = own.flatMap(doubtsOf);
      if (own.some(({ status }) => status === 'failed')) return { feature, strength: 'contradicted', by, doubts };
      const hasRun = own.some(({ status }) => status === 'passed' || status === 'weak');
      return { feature, strength: doubts.length === 0 ? 'proved' : hasRun ? 'weak' : 'missing', by, doubts };
    },
  );
}

/** Where there is nothing to serve, a task is a feature, and the project's own tests are its evidence. */
function ofTask({ project }: Run, { title: feature, status, verify, hasTests }: Task): Evidence {
  if (status !== 'completed') return { feature, strength: 'missing', by: [], doubts: because('not_landed') };
  const failed = project.checks.filter(({ ok }) => !ok).map(({ command }) => command);
  if (failed.length > 0) return { feature, strength: 'contradicted', by: failed, doubts: because('check_fails') };
  const checks = project.checks.filter(({ name, provesLittle }) => name !== 'install' && !provesLittle);
  const by = [...new Set([...checks.map(({ command }) => command), ...(verify ? [verify] : [])])];
  if (by.length === 0) return { feature, strength: 'missing', by, doubts: because('no_checks') };
  const isOwn = hasTests || verify;
  return { feature, strength: isOwn ? 'proved' : 'weak', by, doubts: isOwn ? [] : because('no_own_test') };
}

export function evidenceOf(run: Run): Evidence[] {
  if (run.kind === 'design') return [];
  if (run.kind === 'build' && run.tests.by === 'browser') return ofScenarios(run);
  return plannedTasks(run).map((task) => ofTask(run, task));
}
