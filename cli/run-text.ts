import { join } from 'node:path';
import type { DecisionJson, RunJson } from '../lib/api/run.ts';
import { describeMenu, describeRates } from '../lib/kinds/design/wording.ts';
import { describeRound } from '../lib/kinds/milestone/plan/round-text.ts';
import { phaseLabel } from '../lib/kinds/milestone/state.ts';
import { factsOf, formatUsage, phaseTitle } from '../lib/reports/wording.ts';
import type { StoredEvent } from '../lib/rules/events.ts';
import type { Doing } from '../lib/rules/jobs.ts';
import { DOCS, REPORT_FILE } from '../lib/rules/paths.ts';

const clock = (at: string) => new Date(at).toTimeString().slice(0, 8);

const DOING_WORDS: Record<Doing['what'], string> = {
  install: 'Installing',
  check: 'Running',
  start: 'Starting the app',
  specs: 'Browser tests',
  stand_in: 'The same tests against an empty app',
};

const doingLine = (task: string | null, { what, command, done, total }: Doing) =>
  `  ${task ? `${task}: ` : ''}${DOING_WORDS[what]}: ${command ?? (total ? `${done} of ${total}` : 'starting')}`;

/** Progress lines. With `output`, also what agents and checks printed. */
export function eventLines(event: StoredEvent, output: boolean): string[] {
  if (event.type === 'phase' && event.status === 'in_progress')
    return [`[${clock(event.at)}] ${phaseTitle(event.phase)}`];
  if (event.type === 'progress') return event.doing ? [doingLine(event.task, event.doing)] : [];
  if (event.type === 'check' && output) {
    return [`  ${event.task ?? 'project'} | ${event.command}: ${event.ok ? 'passed' : `failed\n${event.output}`}`];
  }
  if (event.type === 'agent' && output) {
    const said = event.event;
    const text =
      said.type === 'tool' ? `${said.name} ${said.input}` : said.type === 'tool_result' ? said.output : said.text;
    return text
      .trimEnd()
      .split('\n')
      .map((line) => `  ${event.task} | ${line}`);
  }
  return factsOf(event).map((fact) => `  ${fact}`);
}

export const decisionText = ({ kind, question, options, evidence }: DecisionJson) =>
  kind === 'design_menu'
    ? [...evidence.map(({ text }) => text), '', question, describeMenu(options)].join('\n')
    : [question, ...options.map(({ key, label }, index) => `  ${index + 1}. ${label} (${key})`)].join('\n');

export const runLine = (run: RunJson) =>
  `${run.id}  ${(run.result ?? run.status).padEnd(9)}  ${run.phase.padEnd(14)}  ${run.description.replace(/\s+/g, ' ').slice(0, 60)}`;

function milestoneLines(run: RunJson, { upcoming, rounds, conflicts, next }: NonNullable<RunJson['milestone']>) {
  const isTicked = rounds.length > 0 && conflicts.length === 0;
  const onBranch = isTicked ? 'The work and the ticks are' : 'The work is';
  const apply =
    run.finishedAt &&
    run.canApply &&
    `${onBranch} on ${run.branch}. Bring ${isTicked ? 'them' : 'it'} into the folder with: zeus apply ${run.id}`;
  if (upcoming) return [`${phaseLabel(upcoming.phase)}\n${describeRound(upcoming.tasks)}`, apply];
  if (!run.result || rounds.length === 0) return [apply];
  return [
    ...conflicts.filter((conflict) => !run.shortfalls.includes(conflict)),
    next ? `Next open phase: ${phaseLabel(next)}` : isTicked && 'All milestones are complete.',
    apply,
  ];
}

export function runSummary(run: RunJson): string {
  const { id, tasks, tests, status } = run;
  const landed = tasks.filter((task) => task.status === 'completed').length;
  const open = run.decisions.filter((decision) => decision.status === 'open');
  const rates = run.design?.iterations[run.design.current]?.rates;
  const reported = run.phases.report.status === 'completed' || status === 'cancelled';
  return [
    `Run ${id}: ${run.result ?? `${status} in the ${run.phase} phase`}`,
    ...tasks.map(
      (task) =>
        `  ${task.status.padEnd(16)} ${task.key}  ${task.title}${task.wait?.until ? ` (${task.wait.reason}, until ${new Date(task.wait.until).toLocaleString('sv')})` : ''}`,
    ),
    ...run.atWork.map((doing) => doingLine(doing.task, doing)),
    `Tasks landed: ${landed} of ${tasks.length}`,
    tests.total > 0 &&
      `${tests.by === 'checks' ? 'Checks' : 'Tests'}: ${tests.verdict}, ${tests.passed} of ${tests.total} passed`,
    run.agent === 'starter'
      ? 'No model was used: each feature is a plain record screen.'
      : `Usage: ${formatUsage(run.usage)}`,
    ...run.shortfalls.map((shortfall) => `Left: ${shortfall}`),
    ...run.closedFindings,
    ...(run.milestone ? milestoneLines(run, run.milestone) : []),
    rates && run.finishedAt && describeRates(rates),
    run.applied?.ok === false && run.applied.message,
    `Folder: ${run.dir}`,
    run.applied?.ok && run.startCommands.length > 0 && `Start it there with: ${run.startCommands.join(' && ')}`,
    run.applied?.ok &&
      run.startCommands.length > 0 &&
      'Match a page of it to a design with: zeus design --baseline <link or file>',
    reported && `Report: ${join(run.dir, DOCS, REPORT_FILE)}`,
    run.halt && `Stopped by a fatal error: ${run.halt}`,
    status === 'paused' && `Go on with: zeus resume ${id}`,
    ...open.map(
      (decision) =>
        `\n${decisionText(decision)}\nAnswer with: zeus answer ${decision.id} <option>${decision.takesNote ? ' [--note "…"]' : ''}`,
    ),
  ]
    .filter(Boolean)
    .join('\n');
}
