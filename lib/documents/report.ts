import { describeFinding } from '../rules/recovery/verdicts.ts';
import { resultOf, shortfallsOf } from '../rules/result.ts';
import { GRADES, plannedTasks, type Run } from '../rules/run.ts';
import { chosenAgents } from '../rules/settings.ts';
import { sectionOf, type Task } from '../rules/task.ts';
import { OTHER } from '../workflows/build/coverage.ts';
import { evidenceOf } from '../workflows/evidence.ts';
import { workRef } from '../workspace/refs.ts';
import { designSections } from './design-report.ts';
import { evidenceSection, type PictureOf, scenariosSection, testChangesSection } from './evidence-report.ts';
import { bullets, code, document, fenced, plain, section, table } from './markdown.ts';
import { milestoneSections } from './milestone-report.ts';
import { formatDuration, formatStack, formatUsage } from './wording.ts';

const STARTER_NOTE =
  '**No model was used.** The `starter` agent wrote this project from templates. Each feature is a plain record ' +
  'screen (list, search, add, edit, delete), with none of the logic that its name may suggest.';

export function renderReport(run: Run, pictureOf: PictureOf = () => undefined): string {
  const tasks = plannedTasks(run);
  const landed = tasks.filter((task) => task.status === 'completed');
  const { verdict, passed, total } = run.tests;
  return document(
    `# Zeus report: ${plain(run.parse.projectName)}`,
    `**Result: ${run.status === 'cancelled' ? 'CANCELLED' : resultOf(run)}**`,
    bullets([
      `Tasks landed: ${landed.length} of ${tasks.length}`,
      verdict === 'SKIPPED'
        ? 'Tests: tests skipped (테스트 건너뜀)'
        : `Tests: ${verdict}, ${passed} of ${total} passed`,
      `Agent: ${chosenAgents(run.settings).map(code).join(', ')}`,
      `Time: ${formatDuration((run.finishedAt ?? run.progressAt) - run.startedAt)}`,
      `Folder: ${code(run.dir)}, branch ${code(run.branch)}`,
    ]),
    run.settings.agent === 'starter' && STARTER_NOTE,
    whatIsLeft(run),
    evidenceSection(run),
    ...(run.kind === 'build' ? [howToStart(run), understood(run)] : []),
    ...(run.milestone ? milestoneSections(run, run.milestone) : []),
    ...(run.design ? designSections(run.design, pictureOf) : []),
    section('Tasks', run.tasks.length === 0 ? 'None.' : taskTable(run.tasks)),
    checks(run),
    run.kind !== 'design' && reviews(run),
    run.kind === 'build' && scenariosSection(run, pictureOf),
    testChangesSection(run),
    errors(run),
    ledger(run),
    section('Cost', `${run.agentCalls} agent calls: ${formatUsage(run.usage)}.`),
  );
}

function whatIsLeft(run: Run): string {
  const unlanded = run.tasks.filter((task) => task.hasWork && task.status !== 'completed' && !task.superseded);
  const unproved = evidenceOf(run).flatMap(({ feature, strength }) =>
    strength === 'proved' || feature === OTHER ? [] : feature,
  );
  const left = [
    ...shortfallsOf(run).map(plain),
    ...(unproved.length > 0 ? [`Not proved: ${plain(unproved.join(', '))}.`] : []),
    ...(run.milestone?.conflicts ?? []).map(plain),
    ...unlanded.map(
      (task) => `The unlanded work of ${plain(task.key)} is kept on ${code(workRef(run, sectionOf(task)))}.`,
    ),
    ...(run.applied?.ok || (run.kind !== 'build' && !run.tasks.some(({ commit }) => commit))
      ? []
      : [`${plain(run.applied?.message ?? 'The branch was not applied.')} Run ${code(`zeus apply ${run.id}`)}.`]),
  ];
  return section('What is left', left.length > 0 ? bullets(left) : 'Nothing.');
}

function howToStart({ dir, project }: Run): string {
  if (!project.start) return section('How to start the app', 'The project has no start command.');
  const commands = [`cd '${dir.replaceAll("'", "'\\''")}'`, project.install, project.build, project.start];
  return section(
    'How to start the app',
    fenced(commands.filter(Boolean).join('\n'), 'sh'),
    'Set `PORT` to choose its port.',
    Boolean(project.needsPostgres) &&
      'It needs a PostgreSQL database: set `DATABASE_URL`, or for Spring `SPRING_DATASOURCE_URL` with its user and password.',
  );
}

function understood({ description, parse }: Run): string {
  return section(
    'What was understood',
    fenced(description),
    bullets([
      `Industry: ${parse.industry}`,
      `Project type: ${parse.projectType}`,
      `Stack: ${formatStack(parse.techStack)}`,
      `Features: ${plain(parse.features.join(', '))}`,
    ]),
  );
}

function taskTable(tasks: Task[]): string {
  const rows = tasks.map(
    ({ key, title, status, attempts, startedAt, endedAt, commit, mayBeEmpty, superseded, rolledBack }) => [
      plain(key),
      plain(title),
      superseded
        ? 'replaced by a new plan'
        : mayBeEmpty === 'accepted'
          ? `${status}: the user accepted it as already done`
          : rolledBack
            ? 'rolled back'
            : status,
      startedAt === null || endedAt === null ? '' : formatDuration(endedAt - startedAt),
      String(attempts),
      commit ? code(commit.slice(0, 8)) : '',
    ],
  );
  return table(['Task', 'Title', 'Status', 'Time', 'Attempts', 'Commit'], rows);
}

function checks({ project, brokenBefore }: Run): string {
  if (project.checks.length === 0) return section('Checks', 'No check ran: the project has none that Zeus detects.');
  const outcome = (name: string) => (brokenBefore.includes(name) ? 'failed, as it did before the run' : 'failed');
  return section(
    'Checks',
    'Zeus ran these itself, on the last code that landed.',
    bullets(
      project.checks.map(
        ({ name, command, ok, provesLittle }) =>
          `${code(command)}: ${ok ? `passed${provesLittle ? ', but runs no test' : ''}` : outcome(name)}`,
      ),
    ),
  );
}

function reviews(run: Run): string {
  if (!run.settings.review) return section('Reviews', 'Nothing was reviewed: reviews were switched off for this run.');
  if (!run.judges.includes('reviewer'))
    return section('Reviews', 'The code was not reviewed: that takes an agent with a model.');
  const tasks = plannedTasks(run).filter(({ findings }) => findings);
  const open = tasks.flatMap(({ key, findings }) =>
    (findings ?? []).map(
      (finding) =>
        `${plain(key)}, ${finding.severity}${finding.security ? ' (security)' : ''}: ${plain(describeFinding(finding))}`,
    ),
  );
  return section(
    'Reviews',
    `Tasks reviewed: ${tasks.length}. Findings still open at their last review: ${open.length}.`,
    open.length > 0 && bullets(open),
  );
}

function errors(run: Run): string {
  const byGrade = GRADES.flatMap((grade) => {
    const found = run.errors.filter((error) => error.grade === grade);
    return found.length > 0
      ? [`### ${grade}`, bullets(found.map(({ phase, message }) => `${phase}: ${plain(message)}`))]
      : [];
  });
  const attempts = run.tasks.flatMap((task) =>
    task.failures.flatMap(({ summary, detail }) => {
      const stillMatters = task.status !== 'completed' && detail;
      return [`${code(task.key)}: ${plain(summary)}`, ...(stillMatters ? [fenced(detail.slice(-2000))] : [])];
    }),
  );
  const blocks = [...byGrade, ...(attempts.length > 0 ? ['### Failed attempts', ...attempts] : [])];
  return section('Errors', ...(blocks.length > 0 ? blocks : ['None.']));
}

function ledger({ decisions }: Run): string {
  const rows = decisions.map(({ question, options, answer, fallback }) => {
    const auto = answer?.by === 'auto' ? fallback : null;
    const choice = options.find(({ key }) => key === answer?.option)?.label ?? 'Not answered';
    return [question, choice, answer?.by ?? '', auto?.reason ?? answer?.note ?? '', auto?.undo ?? ''].map(plain);
  });
  return section(
    'Decision ledger',
    rows.length > 0 ? table(['Question', 'Choice', 'By', 'Reason', 'How to undo it'], rows) : 'No decision was needed.',
  );
}
