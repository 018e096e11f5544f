// The parts of a report that show what was proved.

import { OTHER } from '../kinds/build/coverage.ts';
import { bullets, code, fenced, plain } from '../messages/markdown.ts';
import { type Evidence, evidenceOf } from '../rules/evidence.ts';
import { whyNotPassed } from '../rules/result.ts';
import type { Run, ScenarioResult } from '../rules/run.ts';
import type { Writer } from './writer.ts';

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

export function evidenceSection(run: Run, { say, feature: label, section, table }: Writer): string | false {
  const rows = evidenceOf(run).map(({ feature, strength, by, doubts }) => [
    feature === OTHER ? say('Other scenarios') : label(feature),
    say(strength),
    by.map(run.tests.by === 'browser' ? plain : code).join(', '),
    doubts.map(({ doubt, scenario }) => `${scenario ? `${scenario}: ` : ''}${say(DOUBTS[doubt])}`).join('; '),
  ]);
  return rows.length > 0 && section('Evidence', table(['Feature', 'Evidence', 'From', 'Why not proved'], rows));
}

function details(scenario: ScenarioResult, { say, message, picture }: Writer): string[] {
  const { id, title, status, isFlaky, weakness, error, faults = [], requests = [], screenshot, trace } = scenario;
  const blocks = [
    status !== 'passed' && message(whyNotPassed(scenario)),
    status === 'passed' && weakness && message(`One of its tests does not count. ${weakness}`),
    isFlaky && say('Flaky: it failed as below, and passed on a second try.'),
    error && fenced(error),
    faults.length > 0 && `${say('Errors of the app during it:')}\n\n${bullets(faults.map(code))}`,
    requests.length > 0 && `${say('Requests:')}\n\n${bullets(requests.map(code))}`,
    trace && say(`Playwright trace: ${code(trace)}`),
    picture(id, screenshot),
  ].filter((block): block is string => Boolean(block));
  return blocks.length > 0 ? [`### ${id} ${plain(title)}`.trim(), ...blocks] : [];
}

export function scenariosSection({ id, tests }: Run, writer: Writer): string {
  const { say, message, duration, section, table } = writer;
  if (tests.verdict === 'SKIPPED')
    return section('Scenarios', message(`Tests skipped (테스트 건너뜀). ${tests.reason ?? ''}`));
  if (tests.by === 'checks')
    return section('Scenarios', say('The project has nothing to serve, so its own checks stand in for browser tests.'));
  const rows = tests.scenarios.map((scenario) => [
    scenario.id,
    plain(scenario.title),
    say(scenario.isFlaky ? 'flaky' : scenario.status === 'missing' ? 'no test' : scenario.status),
    scenario.tests.map(code).join(', '),
    scenario.tests.length > 0 ? duration(scenario.durationMs) : '',
    scenario.screenshot ? code(scenario.screenshot) : '',
  ]);
  return section(
    'Scenarios',
    say(`Run by Zeus against the started app. Healer loops: ${tests.healerLoops}.`),
    table(['Id', 'Scenario', 'Outcome', 'Test', 'Time', 'Screenshot'], rows),
    say(`Screenshots and traces are on the run's page, and at ${code(`/api/runs/${id}/artifacts/<name>`)}.`),
    ...tests.scenarios.flatMap((scenario) => details(scenario, writer)),
  );
}

export function testChangesSection({ tasks }: Run, { say, message, section }: Writer): string | false {
  const blocks = tasks.flatMap(({ key, role, title, testDiff, ruling, rolledBack, discarded }) => {
    const why = ruling
      ? `${say('The architect ruled that the test was wrong.')} ${plain(ruling.notes)}`.trim()
      : say('The test proved nothing, and went back to the tester.');
    const landed = testDiff ? [rolledBack ? message(`Rolled back. ${rolledBack}`) : why, fenced(testDiff, 'diff')] : [];
    const tried = discarded
      ? [say(`It tried to change ${discarded.map(code).join(', ')}, which its role may not. That was discarded.`)]
      : [];
    const heading = `### ${plain(key)}: ${role === 'implementer' ? plain(title) : message(title)}`;
    return testDiff || discarded ? [heading, ...landed, ...tried] : [];
  });
  return blocks.length > 0 && section('Changes to tests', ...blocks);
}
