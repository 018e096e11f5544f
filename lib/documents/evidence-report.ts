// The parts of a report that show what was proved.
import { whyNotPassed } from '../rules/result.ts';
import type { Run, ScenarioResult } from '../rules/run.ts';
import { OTHER } from '../workflows/build/coverage.ts';
import { type Evidence, evidenceOf } from '../workflows/evidence.ts';
import { bullets, code, fenced, plain, section, table } from './markdown.ts';
import { formatDuration } from './wording.ts';

/** Gives the address under which a report can show an artifact. */
export type PictureOf = (name: string) => string | undefined;

const DOUBTS: Record<Evidence['doubts'][number]['doubt'], string> = {
  failed: 'its test fails',
  weak: 'its test proves nothing',
  skipped: 'its test was skipped',
  missing: 'it has no test',
  flaky: 'it passed only on a second try',
  faults: 'the app had errors during it',
  no_scenario: 'no scenario names it',
  left_out: 'the planner ruled that it is no feature',
  not_run: 'its tests did not run',
  not_landed: 'the task did not land',
  check_fails: 'a check fails',
  no_checks: 'no check tests it',
  no_own_test: 'the checks pass, but the task added no test',
};

export function evidenceSection(run: Run): string | false {
  const rows = evidenceOf(run).map(({ feature, strength, by, doubts }) => [
    feature === OTHER ? 'Other scenarios' : plain(feature),
    strength,
    by.map(run.tests.by === 'browser' ? plain : code).join(', '),
    doubts.map(({ doubt, scenario }) => (scenario ? `${scenario}: ${DOUBTS[doubt]}` : DOUBTS[doubt])).join('; '),
  ]);
  return rows.length > 0 && section('Evidence', table(['Feature', 'Evidence', 'From', 'Why not proved'], rows));
}

function details(scenario: ScenarioResult, pictureOf: PictureOf): string[] {
  const { id, title, status, isFlaky, weakness, error, faults = [], requests = [], screenshot, trace } = scenario;
  const picture = screenshot && pictureOf(screenshot);
  const blocks = [
    status !== 'passed' && plain(whyNotPassed(scenario)),
    status === 'passed' && weakness && `One of its tests does not count. ${plain(weakness)}`,
    isFlaky && 'Flaky: it failed as below, and passed on a second try.',
    error && fenced(error),
    faults.length > 0 && `Errors of the app during it:\n\n${bullets(faults.map(code))}`,
    requests.length > 0 && `Requests:\n\n${bullets(requests.map(code))}`,
    trace && `Playwright trace: ${code(trace)}`,
    picture && `![${id}](${picture})`,
  ].filter((block): block is string => Boolean(block));
  return blocks.length > 0 ? [`### ${id} ${plain(title)}`.trim(), ...blocks] : [];
}

export function scenariosSection({ id, tests }: Run, pictureOf: PictureOf): string {
  if (tests.verdict === 'SKIPPED')
    return section('Scenarios', `Tests skipped (테스트 건너뜀). ${plain(tests.reason ?? '')}`);
  if (tests.by === 'checks')
    return section('Scenarios', 'The project has nothing to serve, so its own checks stand in for browser tests.');
  const rows = tests.scenarios.map((scenario) => [
    scenario.id,
    plain(scenario.title),
    scenario.isFlaky ? 'flaky' : scenario.status === 'missing' ? 'no test' : scenario.status,
    scenario.tests.map(code).join(', '),
    scenario.tests.length > 0 ? formatDuration(scenario.durationMs) : '',
    scenario.screenshot ? code(scenario.screenshot) : '',
  ]);
  return section(
    'Scenarios',
    `Run by Zeus against the started app. Healer loops: ${tests.healerLoops}.`,
    table(['Id', 'Scenario', 'Outcome', 'Test', 'Time', 'Screenshot'], rows),
    `Screenshots and traces are on the run's page, and at ${code(`/api/runs/${id}/artifacts/<name>`)}.`,
    ...tests.scenarios.flatMap((scenario) => details(scenario, pictureOf)),
  );
}

export function testChangesSection({ tasks }: Run): string | false {
  const blocks = tasks.flatMap(({ key, title, testDiff, ruling, rolledBack, discarded }) => {
    const why = ruling
      ? `The architect ruled that the test was wrong. ${plain(ruling.notes)}`
      : 'The test proved nothing, and went back to the tester.';
    const landed = testDiff
      ? [rolledBack ? `Rolled back. ${plain(rolledBack)}` : why.trim(), fenced(testDiff, 'diff')]
      : [];
    const tried = discarded
      ? [`It tried to change ${discarded.map(code).join(', ')}, which its role may not. That was discarded.`]
      : [];
    return testDiff || discarded ? [`### ${plain(key)}: ${plain(title)}`, ...landed, ...tried] : [];
  });
  return blocks.length > 0 && section('Changes to tests', ...blocks);
}
