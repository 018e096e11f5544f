import { workRef } from '../git/refs.ts';
import { bullets, code, document, fenced, plain } from '../messages/markdown.ts';
import type { Evidence } from '../rules/evidence.ts';
import { OTHER } from '../rules/evidence.ts';
import { closedFindingsOf, resultOf, shortfallsOf } from '../rules/result.ts';
import { rowOf } from '../rules/roles.ts';
import { GRADES, plannedTasks } from '../rules/run.ts';
import { chosenAgents } from '../rules/settings.ts';
import type { Run } from '../rules/state/run.ts';
import type { Task } from '../rules/state/task.ts';
import { sectionOf } from '../rules/task.ts';
import type { Governed } from '../rules/workflow.ts';
import { evidenceSection, testChangesSection } from './evidence.ts';
import { reviewsSection } from './reviews.ts';
import { formatUsage } from './wording.ts';
import { type ReportOptions, type Writer, writerOf } from './writer.ts';

const STARTER_NOTE =
  '**No model was used.** The `starter` agent wrote this project from templates. Each feature is a plain record ' +
  'screen (list, search, add, edit, delete), with none of the logic that its name may suggest.';

/** What a kind of run adds to its report. */
export interface Reporting {
  evidence(run: Run): Evidence[];
  /** The sections before its tasks, and those after their reviews. */
  sections(run: Run, writer: Writer): string[];
  proof?(run: Run, writer: Writer): string;
  /** What is left to do, although it does not bear on the result. */
  left?(run: Run): string[];
  /** The artifacts that the report shows. */
  pictures?(run: Run): string[];
}

function outcome(governed: Governed, { say, message, duration }: Writer, ...more: string[]): string[] {
  const { run } = governed;
  const tasks = plannedTasks(run);
  const { verdict, by, passed, total } = run.tests;
  const score = `${verdict}, ${passed} of ${total} passed`;
  const facts = [
    `Tasks landed: ${tasks.filter((task) => task.status === 'completed').length} of ${tasks.length}`,
    verdict === 'SKIPPED'
      ? 'Tests: tests skipped (테스트 건너뜀)'
      : by === 'checks'
        ? `Checks: ${score}`
        : `Tests: ${score}`,
    `Agent: ${chosenAgents(run.settings).map(code).join(', ')}`,
    `Time: ${duration((run.finishedAt ?? run.clock.progressAt) - run.startedAt)}`,
  ];
  return [
    `**${say(`Result: ${run.status === 'cancelled' ? 'CANCELLED' : resultOf(governed)}`)}**`,
    bullets([...[...facts, ...more].map(say), ...closedFindingsOf(governed).map(message)]),
  ];
}

/** In the run's own language, unless another is asked for. */
export function renderReport(governed: Governed, own: Reporting, options: ReportOptions = {}): string {
  const { run } = governed;
  const writer = writerOf({ ...options, language: options.language ?? run.settings.language });
  const { say, section } = writer;
  return document(
    `# ${say(`Zeus report: ${plain(run.parse.projectName)}`)}`,
    ...outcome(governed, writer, `Folder: ${code(run.dir)}, branch ${code(run.branch)}`),
    run.settings.agent === 'starter' && say(STARTER_NOTE),
    whatIsLeft(governed, own, writer),
    evidenceSection(run, own.evidence(run), writer),
    ...own.sections(run, writer),
    section('Tasks', run.tasks.length === 0 ? say('None.') : taskTable(run.tasks, writer)),
    checks(run, writer),
    reviewsSection(run, writer),
    own.proof?.(run, writer),
    testChangesSection(run, writer),
    errors(run, writer),
    ledger(run, writer),
    section('Cost', say(`${run.agentCalls} agent calls: ${formatUsage(run.usage)}.`)),
  );
}

/** For a pull request: without the machine's paths and the programs' output, and mentioning nobody. */
export function renderSummary(governed: Governed, own: Reporting): string {
  const { run } = governed;
  const writer = writerOf(run.settings);
  const sections = [
    evidenceSection(run, own.evidence(run), writer),
    checks(run, writer),
    testChangesSection(run, writer),
  ];
  return document(...outcome(governed, writer), ...sections).replace(/(?<=^|\s)@(?=\w)/g, '@\u200b');
}

function whatIsLeft(governed: Governed, own: Reporting, { say, message, feature: label, section }: Writer): string {
  const { run, workflow } = governed;
  const unlanded = run.tasks.filter((task) => task.attempt.hasWork && task.status !== 'completed' && !task.superseded);
  const unproved = own
    .evidence(run)
    .flatMap(({ feature, strength }) => (strength === 'proved' || feature === OTHER ? [] : label(feature)));
  const left = [
    ...shortfallsOf(governed).map(message),
    ...(unproved.length > 0 ? [say(`Not proved: ${unproved.join(', ')}.`)] : []),
    ...(own.left?.(run) ?? []).map(message),
    ...unlanded.map((task) =>
      say(`The unlanded work of ${plain(task.key)} is kept on ${code(workRef(run, sectionOf(task)))}.`),
    ),
    ...(run.applied?.ok || (!workflow.makesProject && !run.tasks.some(({ commit }) => commit))
      ? []
      : [
          `${message(run.applied?.message ?? 'The branch was not applied.')} ${say(`Run ${code(`zeus apply ${run.id}`)}.`)}`,
        ]),
  ];
  return section('What is left', left.length > 0 ? bullets(left) : say('Nothing.'));
}

function standingOf({ status, mayBeEmpty, superseded, rolledBack }: Task): string {
  if (superseded) return 'replaced by a new plan';
  if (mayBeEmpty === 'accepted') return `${status}: the user accepted it as already done`;
  return rolledBack ? 'rolled back' : status;
}

function taskTable(tasks: Task[], { say, message, duration, table }: Writer): string {
  const rows = tasks.map((task) => [
    plain(task.key),
    rowOf(task).followsPlan ? plain(task.title) : message(task.title),
    say(standingOf(task)),
    task.startedAt === null || task.endedAt === null ? '' : duration(task.endedAt - task.startedAt),
    String(task.attempt.number),
    task.commit ? code(task.commit.slice(0, 8)) : '',
  ]);
  return table(['Task', 'Title', 'Status', 'Time', 'Attempts', 'Commit'], rows);
}

function checks({ project, brokenBefore }: Run, { say, section }: Writer): string {
  if (project.checks.length === 0)
    return section('Checks', say('No check ran: the project has none that Zeus detects.'));
  const lines = project.checks.map(({ name, command, ok, provesLittle }) => {
    const failed = brokenBefore.includes(name) ? 'failed, as it did before the run' : 'failed';
    return `${code(command)}: ${say(ok ? (provesLittle ? 'passed, but runs no test' : 'passed') : failed)}`;
  });
  return section('Checks', say('Zeus ran these itself, on the last code that landed.'), bullets(lines));
}

function errors(run: Run, { say, message, section }: Writer): string {
  const byGrade = GRADES.flatMap((grade) => {
    const found = run.errors.filter((error) => error.grade === grade);
    return found.length > 0
      ? [`### ${say(grade)}`, bullets(found.map((error) => `${say(error.phase)}: ${message(error.message)}`))]
      : [];
  });
  const attempts = run.tasks.flatMap((task) =>
    task.failures.flatMap(({ summary, detail }) => {
      const stillMatters = task.status !== 'completed' && detail;
      return [`${code(task.key)}: ${message(summary)}`, ...(stillMatters ? [fenced(detail.slice(-2000))] : [])];
    }),
  );
  const blocks = [...byGrade, ...(attempts.length > 0 ? [`### ${say('Failed attempts')}`, ...attempts] : [])];
  return section('Errors', ...(blocks.length > 0 ? blocks : [say('None.')]));
}

function ledger({ decisions }: Run, { say, message, section, table }: Writer): string {
  const rows = decisions.map(({ question, options, answer, fallback }) => {
    const auto = answer?.by === 'auto' ? fallback : null;
    const choice = options.find(({ key }) => key === answer?.option)?.label ?? 'Not answered';
    const reason = auto ? message(auto.reason) : plain(answer?.note ?? '');
    const by = `${message(answer?.by ?? '')}${answer?.name ? ` (${plain(answer.name)})` : ''}`;
    return [message(question), message(choice), by, reason, message(auto?.undo ?? '')];
  });
  const head = ['Question', 'Choice', 'By', 'Reason', 'How to undo it'];
  return section('Decision ledger', rows.length > 0 ? table(head, rows) : say('No decision was needed.'));
}
