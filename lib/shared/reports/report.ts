import { say, word } from '../../core/messages/index.ts';
import { bullets, code, document, fenced, plain } from '../../core/messages/markdown.ts';
import { type Message, sentences } from '../../core/messages/message.ts';
import { checkRemarks } from '../../core/rules/checks.ts';
import { howToAllow, refusalsOf } from '../../core/rules/environment.ts';
import type { RunWithRules } from '../../core/rules/kind-rules.ts';
import { assessmentOf } from '../../core/rules/kind-rules.ts';
import { commitOf, hasLanded, isAnswered, landingOf } from '../../core/rules/outcome.ts';
import { closedFindingsOf, judgedClaimsOf, resultOf, shortfallsOf } from '../../core/rules/result.ts';
import { aboutRisk, risksOfRun } from '../../core/rules/risks.ts';
import { plannedTasks } from '../../core/rules/run.ts';
import { chosenAgents } from '../../core/rules/settings.ts';
import type { Run } from '../../core/rules/state/run.ts';
import { GRADES } from '../../core/rules/state/statuses.ts';
import type { Task } from '../../core/rules/state/task.ts';
import { describeScore, headlineOfRun, keepsBranch } from '../../core/rules/summary.ts';
import { workOf } from '../../core/rules/task.ts';
import { specAs } from '../../core/rules/variants.ts';
import { workRef } from '../../system/git/refs.ts';
import { checksSection, leftOutSection } from './checks.ts';
import { contestsSection } from './contests.ts';
import { evidenceSection, testChangesSection, unprovedFeatures } from './evidence.ts';
import type { Reviewing, RunReview } from './review.ts';
import { reviewOf } from './review.ts';
import { reviewSections } from './review-markdown.ts';
import { reviewsSection } from './reviews.ts';
import { describePush, formatUsage } from './wording.ts';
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
  /** Each picture is an artifact. */
  pages?: { path: string; before: string | null; after: string | null }[];
}

/** What a kind of run adds to its report. */
export interface Reporting<Own = unknown> extends Reviewing<Own> {
  /** What follows the outcome at once. */
  opening?(run: Run<Own>, writer: Writer): string | false;
  /** The sections before its tasks, and those after their reviews. */
  sections(run: Run<Own>, writer: Writer): string[];
  proof?(run: Run<Own>, writer: Writer): string;
  proposal?(run: Run<Own>): Proposed;
  /** All that follows the outcome, for a run that has landed nothing and was not meant to. */
  body?(run: Run<Own>, writer: Writer): (string | false)[] | null;
  /** The artifacts that the report shows. */
  pictures?(run: Run<Own>): string[];
}

/** A review has the remarks in its own sections. */
function outcome(subject: RunWithRules, { text, message, duration }: Writer, review: RunReview | null): string[] {
  const { run } = subject;
  const tasks = plannedTasks(run);
  const { verdict } = run.tests;
  const result = run.status === 'cancelled' ? 'CANCELLED' : resultOf(subject);
  const landed = tasks.filter((task) => task.status === 'completed').length;
  const facts = [
    ...(assessmentOf(subject).verdict
      ? []
      : [
          say.report.tasksLanded({ landed, count: tasks.length }),
          verdict === 'SKIPPED' ? say.report.testsSkipped : describeScore(run.tests),
        ]),
    ...(run.agentCalls > 0 ? [say.report.agents({ agents: chosenAgents(run.settings).map(code).join(', ') })] : []),
    say.report.timeTaken({ duration: duration((run.finishedAt ?? run.clock.progressAt) - run.startedAt) }),
    keepsBranch(subject)
      ? say.report.folderAndBranch({ dir: code(run.dir), branch: code(run.branch) })
      : say.report.folder({ dir: code(run.dir) }),
    ...(run.pushed ? [describePush(run.pushed)] : []),
    ...(run.applied?.ok ? [say.report.applied] : []),
  ];
  return [
    `**${text(say.report.result({ result: word(result) }))}**`,
    run.finishedAt !== null ? message(headlineOfRun(subject)) : '',
    bullets([
      ...facts.map(text),
      ...[
        ...(review ? [] : [...closedFindingsOf(subject), ...judgedClaimsOf(subject), ...checkRemarks(run)]),
        ...refusalsOf(run.environment?.refused).map((one) => sentences(one.text, howToAllow(one))),
      ].map(message),
    ]),
  ];
}

/** In the run's own language, unless another is asked for. */
export function renderReport(subject: RunWithRules, own: Reporting, options: ReportOptions = {}): string {
  const { run } = subject;
  const writer = writerOf({ ...options, language: options.language ?? run.settings.language });
  const { text, section } = writer;
  const review = reviewOf(subject, own);
  const head = [
    `# ${text(say.report.heading({ projectName: plain(run.name) }))}`,
    ...outcome(subject, writer, review),
    ...(review ? reviewSections(review, writer) : []),
  ];
  const usage = formatUsage(run.usage);
  const cost = section(say.report.cost, text(say.report.agentCalls({ agentCalls: run.agentCalls, usage })));
  const body = own.body?.(run, writer);
  if (body) return document(...head, ...body, run.agentCalls > 0 && cost);
  return document(
    ...head,
    run.settings.agent === 'starter' && subject.rules.folder === 'created' && text(STARTER_NOTE),
    !review && risksSection(subject, writer),
    own.opening?.(run, writer),
    whatIsLeft(subject, own, writer, review),
    !review && evidenceSection(run, own.evidence(run), writer),
    ...own.sections(run, writer),
    section(say.report.tasks, run.tasks.length === 0 ? text(say.report.none) : taskTable(run.tasks, writer)),
    contestsSection(run, writer),
    checksSection(run, writer),
    leftOutSection(run, writer),
    reviewsSection(run, writer, !review),
    own.proof?.(run, writer),
    testChangesSection(run, writer),
    errors(run, writer),
    ledger(run, writer),
    cost,
  );
}

function risksSection(subject: RunWithRules, { section, message }: Writer): string | false {
  const risks = risksOfRun(subject);
  return risks.length > 0 && section(say.risk.heading, bullets(risks.map((risk) => message(aboutRisk(risk)))));
}

function notProved(run: Run, own: Reporting, { text, feature: label }: Writer): string[] {
  const unproved = unprovedFeatures(run, own.evidence(run)).map(label);
  return unproved.length > 0 ? [text(say.report.notProved({ unproved: unproved.join(', ') }))] : [];
}

function whatIsLeft(subject: RunWithRules, own: Reporting, writer: Writer, review: RunReview | null): string | false {
  const [{ run, rules }, { text, message, section }] = [subject, writer];
  const unlanded = run.tasks.filter((task) => task.attempt.hasWork && task.status !== 'completed' && !task.superseded);
  const command = code(`zeus apply ${run.id}`);
  const left = [
    ...(review
      ? []
      : [
          ...shortfallsOf(subject).map(message),
          ...notProved(run, own, writer),
          ...(own.left?.(run) ?? []).map(message),
        ]),
    ...unlanded.map((task) =>
      text(say.report.workKept({ task: plain(task.key), ref: code(workRef(run, workOf(task))) })),
    ),
    ...(run.applied?.ok || run.pushed || (rules.folder !== 'created' && !run.tasks.some(hasLanded))
      ? []
      : [
          `${message(run.applied?.message ?? say.report.branchNotApplied)} ${text(say.report.runCommand({ command }))}`,
        ]),
  ];
  if (review && left.length === 0) return false;
  return section(say.report.whatIsLeft, left.length > 0 ? bullets(left) : text(say.report.nothing));
}

function standingOf(task: Task): Message {
  const { status, superseded } = task;
  if (isAnswered(task)) return say.answer.status;
  if (superseded) return say.report.superseded;
  if (specAs(task, 'code')?.mayBeEmpty === 'accepted') return say.report.accepted({ status: word(status) });
  return landingOf(task)?.rolledBack ? say.report.rolledBack : word(status);
}

function taskTable(tasks: Task[], { text, message, duration, table }: Writer): string {
  const rows = tasks.map((task) => [
    message(say.task.named({ task: task.key })),
    message(task.title),
    text(standingOf(task)),
    task.startedAt === null || task.endedAt === null ? '' : duration(task.endedAt - task.startedAt),
    String(task.attempt.number),
    hasLanded(task) ? code(commitOf(task)?.slice(0, 8) ?? '') : '',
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
      return [
        `${code(text(say.task.named({ task: task.key })))}: ${message(summary)}`,
        ...(stillMatters ? [fenced(text(detail).slice(-2000))] : []),
      ];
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
