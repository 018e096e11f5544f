import { workRef } from '../git/refs.ts';
import { say, word } from '../messages/index.ts';
import { bullets, code, document, fenced, plain } from '../messages/markdown.ts';
import type { Message } from '../messages/message.ts';
import { checkRemarks } from '../rules/checks.ts';
import type { Governed } from '../rules/course.ts';
import type { Evidence } from '../rules/evidence.ts';
import { OTHER } from '../rules/evidence.ts';
import { closedFindingsOf, resultOf, shortfallsOf } from '../rules/result.ts';
import { GRADES, plannedTasks } from '../rules/run.ts';
import { chosenAgents } from '../rules/settings.ts';
import type { Run } from '../rules/state/run.ts';
import type { Task } from '../rules/state/task.ts';
import { workOf } from '../rules/task.ts';
import { checksSection, leftOutSection } from './checks.ts';
import { contestsSection } from './contests.ts';
import { evidenceSection, testChangesSection } from './evidence.ts';
import { reviewsSection } from './reviews.ts';
import { describePush, describeScore, formatUsage } from './wording.ts';
import { type ReportOptions, type Writer, writerOf } from './writer.ts';

const STARTER_NOTE = say.report.starterNote;

/** How a run puts its work forward in a pull request. The texts are Markdown. */
export interface Proposed {
  title: string;
  why: Message;
  /** In place of the list of its tasks. */
  what?: string;
  /** The issue that it settles. */
  closes?: number;
}

/** What a kind of run adds to its report. */
export interface Reporting {
  evidence(run: Run): Evidence[];
  /** What follows the outcome at once. */
  opening?(run: Run, writer: Writer): string | false;
  /** The sections before its tasks, and those after their reviews. */
  sections(run: Run, writer: Writer): string[];
  proof?(run: Run, writer: Writer): string;
  /** What is left to do, although it does not bear on the result. */
  left?(run: Run): Message[];
  proposal?(run: Run): Proposed;
  /** The artifacts that the report shows. */
  pictures?(run: Run): string[];
}

function outcome(governed: Governed, { text, message, duration }: Writer, ...more: Message[]): string[] {
  const { run } = governed;
  const tasks = plannedTasks(run);
  const { verdict } = run.tests;
  const result = run.status === 'cancelled' ? 'CANCELLED' : resultOf(governed);
  const landed = tasks.filter((task) => task.status === 'completed').length;
  const facts = [
    say.report.tasksLanded({ landed, count: tasks.length }),
    verdict === 'SKIPPED' ? say.report.testsSkipped : describeScore(run.tests),
    say.report.agents({ agents: chosenAgents(run.settings).map(code).join(', ') }),
    say.report.timeTaken({ duration: duration((run.finishedAt ?? run.clock.progressAt) - run.startedAt) }),
  ];
  return [
    `**${text(say.report.result({ result: word(result) }))}**`,
    bullets([...[...facts, ...more].map(text), ...[...closedFindingsOf(governed), ...checkRemarks(run)].map(message)]),
  ];
}

/** In the run's own language, unless another is asked for. */
export function renderReport(governed: Governed, own: Reporting, options: ReportOptions = {}): string {
  const { run } = governed;
  const writer = writerOf({ ...options, language: options.language ?? run.settings.language });
  const { text, section } = writer;
  return document(
    `# ${text(say.report.heading({ projectName: plain(run.parse.projectName) }))}`,
    ...outcome(
      governed,
      writer,
      say.report.folderAndBranch({ dir: code(run.dir), branch: code(run.branch) }),
      ...(run.pushed ? [describePush(run.pushed)] : []),
    ),
    run.settings.agent === 'starter' && text(STARTER_NOTE),
    own.opening?.(run, writer),
    whatIsLeft(governed, own, writer),
    evidenceSection(run, own.evidence(run), writer),
    ...own.sections(run, writer),
    section(say.report.tasks, run.tasks.length === 0 ? text(say.report.none) : taskTable(run.tasks, writer)),
    contestsSection(run, writer),
    checksSection(run, writer),
    leftOutSection(run, writer),
    reviewsSection(run, writer),
    own.proof?.(run, writer),
    testChangesSection(run, writer),
    errors(run, writer),
    ledger(run, writer),
    section(
      say.report.cost,
      text(say.report.agentCalls({ agentCalls: run.agentCalls, usage: formatUsage(run.usage) })),
    ),
  );
}

/** For a pull request: what was proved and what was not, without the programs' output. */
export function renderSummary(governed: Governed, own: Reporting): string {
  // It is read once the work has been pushed.
  const run = { ...governed.run, notPushed: undefined };
  const writer = writerOf(run.settings);
  const lacks = [...shortfallsOf({ ...governed, run }).map(writer.message), ...notProved(run, own, writer)];
  return document(
    ...outcome({ ...governed, run }, writer),
    evidenceSection(run, own.evidence(run), writer),
    checksSection(run, writer),
    testChangesSection(run, writer),
    lacks.length > 0 && writer.section(say.report.whatIsLeft, bullets(lacks)),
  );
}

function notProved(run: Run, own: Reporting, { text, feature: label }: Writer): string[] {
  const unproved = own
    .evidence(run)
    .filter(({ feature, strength, isOnlyGuessed }) => strength !== 'proved' && feature !== OTHER && !isOnlyGuessed)
    .map(({ feature }) => label(feature));
  return unproved.length > 0 ? [text(say.report.notProved({ unproved: unproved.join(', ') }))] : [];
}

function whatIsLeft(governed: Governed, own: Reporting, writer: Writer): string {
  const [{ run, course }, { text, message, section }] = [governed, writer];
  const unlanded = run.tasks.filter((task) => task.attempt.hasWork && task.status !== 'completed' && !task.superseded);
  const command = code(`zeus apply ${run.id}`);
  const left = [
    ...shortfallsOf(governed).map(message),
    ...notProved(run, own, writer),
    ...(own.left?.(run) ?? []).map(message),
    ...unlanded.map((task) =>
      text(say.report.workKept({ task: plain(task.key), ref: code(workRef(run, workOf(task))) })),
    ),
    ...(run.applied?.ok || run.pushed || (!course.makesProject && !run.tasks.some(({ commit }) => commit))
      ? []
      : [
          `${message(run.applied?.message ?? say.report.branchNotApplied)} ${text(say.report.runCommand({ command }))}`,
        ]),
  ];
  return section(say.report.whatIsLeft, left.length > 0 ? bullets(left) : text(say.report.nothing));
}

function standingOf({ status, mayBeEmpty, superseded, rolledBack, isAnswered }: Task): Message {
  if (isAnswered) return say.answer.status;
  if (superseded) return say.report.superseded;
  if (mayBeEmpty === 'accepted') return say.report.accepted({ status: word(status) });
  return rolledBack ? say.report.rolledBack : word(status);
}

function taskTable(tasks: Task[], { text, message, duration, table }: Writer): string {
  const rows = tasks.map((task) => [
    plain(task.key),
    message(task.title),
    text(standingOf(task)),
    task.startedAt === null || task.endedAt === null ? '' : duration(task.endedAt - task.startedAt),
    String(task.attempt.number),
    task.commit ? code(task.commit.slice(0, 8)) : '',
  ]);
  return table(
    [say.report.task, say.report.title, say.report.status, say.report.time, say.report.attempts, say.report.commit],
    rows,
  );
}

function errors(run: Run, { text, message, section }: Writer): string {
  const byGrade = GRADES.flatMap((grade) => {
    const found = run.errors.filter((error) => error.grade === grade);
    return found.length > 0
      ? [
          `### ${text(word(grade))}`,
          bullets(found.map((error) => `${text(word(error.phase))}: ${message(error.message)}`)),
        ]
      : [];
  });
  const attempts = run.tasks.flatMap((task) =>
    task.failures.flatMap(({ summary, detail }) => {
      const stillMatters = task.status !== 'completed' && detail;
      return [`${code(task.key)}: ${message(summary)}`, ...(stillMatters ? [fenced(text(detail).slice(-2000))] : [])];
    }),
  );
  const blocks = [...byGrade, ...(attempts.length > 0 ? [`### ${text(say.report.failedAttempts)}`, ...attempts] : [])];
  return section(say.report.errors, ...(blocks.length > 0 ? blocks : [text(say.report.none)]));
}

function ledger({ decisions }: Run, { text, message, section, table }: Writer): string {
  const rows = decisions.map(({ question, options, answer, fallback }) => {
    const auto = answer?.by === 'auto' ? fallback : null;
    const choice = options.find(({ key }) => key === answer?.option)?.label ?? say.report.notAnswered;
    const reason = auto ? message(auto.reason) : plain(answer?.note ?? '');
    const by = `${answer ? text(word(answer.by)) : ''}${answer?.name ? ` (${plain(answer.name)})` : ''}`;
    return [message(question), message(choice), by, reason, message(auto?.undo ?? '')];
  });
  const head = [say.report.question, say.report.choice, say.report.by, say.report.reason, say.report.howToUndo];
  return section(say.report.decisionLedger, rows.length > 0 ? table(head, rows) : text(say.report.noDecisionNeeded));
}
