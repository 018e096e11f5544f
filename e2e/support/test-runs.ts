// Results for a rehearsal's `test` job, for the rules that follow a test run.
import { git } from './sandbox.ts';

const scenarioOf = ([id, given]) => ({
  ...{ id, title: '', tests: [], durationMs: 0, error: null, screenshot: null },
  ...(typeof given === 'string' ? { status: given } : given),
});

export const failed = (error) => ({ status: 'failed', error });
export const weak = (weakness) => ({ status: 'weak', weakness });
export const noStart = (cause, output = '') => ({ outcome: 'no_start', cause, output });

/** A test run, from each scenario's status or fields by its id. `pages` are those that were visited afterwards. */
export const ran = (scenarios, pages?) => ({
  outcome: 'ran',
  scenarios: Object.entries(scenarios).map(scenarioOf),
  pages,
});

/** The jobs of a rehearsal whose test runs go so, the last of them as often as it is needed. */
export const testRuns = (...results) => ({
  async test({ run, artifacts }) {
    const result = results[Math.min(run.tests.runs ?? 0, results.length - 1)];
    if (result.outcome !== 'ran') return result;
    for (const { desktop, phone } of result.pages ?? [])
      for (const name of [desktop, phone]) await artifacts.save(name, 'image/png', Buffer.from(name));
    const planned = ({ id }) => run.own.plan.scenarios.find((one) => one.id === id);
    const scenarios = result.scenarios.map((one) => ({ ...one, ...planned(one) }));
    return { ...result, scenarios, commit: git(run.dir, 'rev-parse', run.branch), serverLog: '' };
  },
});
