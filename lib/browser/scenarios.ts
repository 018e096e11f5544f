import { scenarioIdOf } from '../documents/scenarios.ts';
import type { Scenario, ScenarioResult } from '../rules/run.ts';
import type { TestOutcome } from './playwright.ts';

/** A test belongs to the scenario whose id starts its title, or else the title of its nearest group. */
export const testsOf = (scenario: Scenario, tests: TestOutcome[]) =>
  tests.filter(({ titles }) => titles.map(scenarioIdOf).findLast(Boolean) === scenario.id);

/** A scenario passes only if it has a test, and all of its tests ran and passed. `screenshot` is still a path here. */
export function judgeScenario(scenario: Scenario, all: TestOutcome[]): ScenarioResult {
  const tests = testsOf(scenario, all);
  const telling =
    tests.find(({ status }) => status === 'failed') ?? tests.find(({ status }) => status === 'skipped') ?? tests[0];
  return {
    ...scenario,
    status: telling?.status ?? 'missing',
    tests: tests.map(({ location }) => location),
    durationMs: tests.reduce((sum, { durationMs }) => sum + durationMs, 0),
    error: telling?.error ?? null,
    screenshot: telling?.screenshot ?? null,
  };
}
