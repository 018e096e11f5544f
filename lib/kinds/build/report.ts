// The parts of the report that only a build run has.

import { bullets, code, fenced, plain } from '../../messages/markdown.ts';
import { formatStack } from '../../reports/wording.ts';
import type { Writer } from '../../reports/writer.ts';
import { whyNotPassed } from '../../rules/result.ts';
import type { Run } from '../../rules/state/run.ts';
import type { ScenarioResult } from '../../rules/state/tests.ts';
import { buildOf } from './state.ts';

export function howToStart({ dir, project }: Run, { say, section }: Writer): string {
  if (!project.start) return section('How to start the app', say('The project has no start command.'));
  const commands = [`cd '${dir.replaceAll("'", "'\\''")}'`, project.install, project.build, project.start];
  return section(
    'How to start the app',
    fenced(commands.filter(Boolean).join('\n'), 'sh'),
    say('Set `PORT` to choose its port.'),
    Boolean(project.needsPostgres) &&
      say(
        'It needs a PostgreSQL database: set `DATABASE_URL`, or for Spring `SPRING_DATASOURCE_URL` with its user and password.',
      ),
  );
}

export function understood(run: Run, { say, feature, section }: Writer): string {
  const { description, parse } = run;
  const facts = [
    `Industry: ${plain(parse.industry)}`,
    `Project type: ${parse.projectType}`,
    `Stack: ${plain(formatStack(parse.techStack))}`,
    `Features: ${parse.features.map(feature).join(', ')}`,
  ];
  const requests = [...(buildOf(run).followUp?.requests ?? []), description];
  return section('What was understood', ...requests.map((request) => fenced(request)), bullets(facts.map(say)));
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
