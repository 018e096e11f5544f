import type { Evidence } from '../../rules/evidence.ts';
import { because, evidenceOfTasks } from '../../rules/evidence.ts';
import type { Run } from '../../rules/state/run.ts';
import type { ScenarioResult } from '../../rules/state/tests.ts';
import { coverageOf } from './coverage.ts';
import { buildOf } from './state.ts';
import { requestOf, saidIn } from './understanding.ts';

function doubtsOf({ id, status, isFlaky, faults = [] }: ScenarioResult): Evidence['doubts'] {
  const doubts =
    status !== 'passed'
      ? [status]
      : [...(isFlaky ? ['flaky' as const] : []), ...(faults.length > 0 ? ['faults' as const] : [])];
  return doubts.map((doubt) => ({ doubt, scenario: id }));
}

function ofScenarios(run: Run): Evidence[] {
  const { plan } = buildOf(run);
  const [results, said] = [run.tests.scenarios, saidIn(requestOf(run)).features];
  return coverageOf(run.parse, plan, results.length > 0 ? results : (plan?.scenarios ?? [])).map(
    ({ feature, scenarios, isLeftOut }): Evidence => {
      const by = scenarios.map(({ id }) => id);
      const own = results.filter(({ id }) => by.includes(id));
      if (own.length === 0) {
        const doubts = because(by.length > 0 ? 'not_run' : isLeftOut ? 'left_out' : 'no_scenario');
        return { feature, strength: 'missing', by, doubts, isOnlyGuessed: by.length === 0 && !said.includes(feature) };
      }
      const doubts = own.flatMap(doubtsOf);
      if (own.some(({ status }) => status === 'failed')) return { feature, strength: 'contradicted', by, doubts };
      const hasRun = own.some(({ status }) => status === 'passed' || status === 'weak');
      return { feature, strength: doubts.length === 0 ? 'proved' : hasRun ? 'weak' : 'missing', by, doubts };
    },
  );
}

export const evidenceOf = (run: Run) => (run.tests.by === 'browser' ? ofScenarios(run) : evidenceOfTasks(run));
