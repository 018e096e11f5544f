// The parts of the report that only a build run has.

import { say, word, wordIfKnown } from '../../core/messages/index.ts';
import { bullets, code, fenced, plain } from '../../core/messages/markdown.ts';
import type { Message } from '../../core/messages/message.ts';
import { approvedAmendments } from '../../core/rules/amendments.ts';
import { hasLanded } from '../../core/rules/outcome.ts';
import { whyNotPassed } from '../../core/rules/result.ts';
import { rowOf } from '../../core/rules/roles.ts';
import type { ScenarioResult } from '../../core/rules/state/tests.ts';
import { RUNNER_COMMANDS } from '../../project/browser/specs/runner.ts';
import type { Ask } from '../../project/plans/brief.ts';
import { formatStack } from '../../shared/reports/wording.ts';
import type { Writer } from '../../shared/reports/writer.ts';
import { quoted } from '../../system/processes/quoted.ts';
import { buildSays } from './messages/index.ts';
import { handoverOf, pagesOf } from './pages.ts';
import type { BuildRun } from './state.ts';

export function gallery(run: BuildRun, { text, section, table, picture }: Writer): string | false {
  const shown = (label: Message, name: string) => picture(text(label), name) || code(name);
  const rows = (pagesOf(run) ?? []).flatMap(({ path, isEmpty, desktop, phone }) => {
    const title = isEmpty ? text(buildSays.emptyPage({ path: code(path) })) : code(path);
    return desktop && phone ? [[title, shown(buildSays.desktop, desktop), shown(buildSays.phone, phone)]] : [];
  });
  return rows.length > 0 && section(buildSays.pages, table([buildSays.page, buildSays.desktop, buildSays.phone], rows));
}

export function howToStart(run: BuildRun, { text, section }: Writer): string {
  const { dir, project } = run;
  if (!project.start) return section(buildSays.howToStart, text(buildSays.noStartCommand));
  const { commands: worked = [] } = handoverOf(run) ?? {};
  const commands = worked.length > 0 ? worked : [project.install, project.build, project.start];
  const inFolder = (lines: (string | null)[]) =>
    fenced([`cd ${quoted(dir)}`, ...lines].filter(Boolean).join('\n'), 'sh');
  const hasSpecs = run.tasks.some((task) => rowOf(task).changes === 'specs' && hasLanded(task));
  return section(
    buildSays.howToStart,
    worked.length > 0 && text(buildSays.readmeWorked),
    inFolder(commands),
    text(buildSays.choosePort),
    Boolean(project.needsPostgres) && text(buildSays.needsPostgresqlDatabase),

    hasSpecs && Boolean(handoverOf(run)) && `${text(buildSays.runBrowserTests)}\n\n${inFolder(RUNNER_COMMANDS)}`,
  );
}

function briefBlocks(run: BuildRun, { text }: Writer): string[] {
  const { asked = [], ruledOut = [], assumed = [] } = run.own.plan?.brief ?? {};
  const quoting = ({ name, quote }: Omit<Ask, 'kind'>) => plain(quote ? `${name}: “${quote}”` : name);
  const ofKind = (wanted: Ask['kind']) => asked.filter(({ kind }) => kind === wanted).map(quoting);
  const lists: [Message, string[]][] = [
    [buildSays.behaviours, ofKind('behaviour')],
    [buildSays.looks, ofKind('look')],
    [buildSays.constraints, ofKind('constraint')],
    [buildSays.ruledOut, ruledOut.map(quoting)],
    [buildSays.assumed, assumed.map(plain)],
    [
      buildSays.amendments,
      run.tasks.flatMap((task) =>
        (hasLanded(task) ? approvedAmendments(task) : []).map((one) => plain(`${task.key}: ${one}`)),
      ),
    ],
  ];
  return lists.flatMap(([title, items]) => (items.length > 0 ? [`### ${text(title)}`, bullets(items)] : []));
}

export function understood(run: BuildRun, writer: Writer): string {
  const [{ description }, { text, message, feature, section }] = [run, writer];
  const { parse, plan, followUp, attachments = [] } = run.own;
  const guessed = [
    buildSays.industry({ industry: message(wordIfKnown(parse.industry)) }),
    buildSays.projectType({ projectType: word(parse.projectType) }),
    buildSays.stack({ stack: message(formatStack(parse.techStack)) }),
    buildSays.features({ features: parse.features.map(feature).join(', ') }),
  ];
  const facts = [
    ...(plan?.brief?.asked.length ? [] : guessed),
    ...(attachments.length > 0 ? [buildSays.attached({ names: attachments.map(code).join(', ') })] : []),
  ];
  return section(
    buildSays.whatWasUnderstood,
    ...[...(followUp?.requests ?? []), description].map((request) => fenced(request)),
    bullets(facts.map(text)),
    ...briefBlocks(run, writer),
  );
}

function details(scenario: ScenarioResult, { text, message, picture }: Writer): string[] {
  const { id, title, status, isFlaky, weakness, error, faults = [], requests = [], screenshot, trace } = scenario;
  const blocks = [
    status !== 'passed' && message(whyNotPassed(scenario)),
    status === 'passed' && weakness && message(buildSays.weakTest({ cause: weakness })),
    isFlaky && text(buildSays.flaky),
    error && fenced(error),
    faults.length > 0 && `${text(buildSays.appErrors)}\n\n${bullets(faults.map(code))}`,
    requests.length > 0 && `${text(buildSays.requests)}\n\n${bullets(requests.map(code))}`,
    trace && text(buildSays.playwrightTrace({ trace: code(trace) })),
    picture(id, screenshot),
  ].filter((block): block is string => Boolean(block));
  return blocks.length > 0 ? [`### ${id} ${plain(title)}`.trim(), ...blocks] : [];
}

export function scenariosSection({ id, tests }: BuildRun, writer: Writer): string {
  const { text, message, duration, section, table } = writer;
  if (tests.verdict === 'SKIPPED')
    return section(buildSays.scenarios, message(say.run.testsSkipped({ reason: tests.reason ?? '' })));
  if (tests.by === 'checks') return section(buildSays.scenarios, text(buildSays.checksStandIn));
  const address = code(`/api/runs/${id}/artifacts/<name>`);
  const rows = tests.scenarios.map((scenario) => [
    scenario.id,
    plain(scenario.title),
    text(scenario.isFlaky ? word('flaky') : scenario.status === 'missing' ? buildSays.noTest : word(scenario.status)),
    scenario.tests.map(code).join(', '),
    scenario.tests.length > 0 ? duration(scenario.durationMs) : '',
    scenario.screenshot ? code(scenario.screenshot) : '',
  ]);
  return section(
    buildSays.scenarios,
    text(buildSays.ranAgainstApp({ healerLoops: tests.healerLoops })),
    table(
      [buildSays.id, buildSays.scenario, buildSays.outcome, buildSays.test, say.report.time, buildSays.screenshot],
      rows,
    ),
    text(buildSays.whereArtifactsAre({ address })),
    ...tests.scenarios.flatMap((scenario) => details(scenario, writer)),
  );
}
