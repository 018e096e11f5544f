import { join } from 'node:path';
import type { DecisionJson, RunJson } from '../lib/api/run.ts';
import { factsOf, formatUsage, phaseTitle } from '../lib/reports/wording.ts';
import type { StoredEvent } from '../lib/rules/events.ts';
import { DOCS, REPORT_FILE } from '../lib/rules/paths.ts';
import type { Doing } from '../lib/rules/state/job.ts';
import { menuOf, OFFERS, OWN_FACTS, textOf } from './kinds/texts.ts';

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
  return factsOf(event, OWN_FACTS).map((fact) => `  ${fact}`);
}

export const decisionText = (decision: DecisionJson) =>
  menuOf(decision)?.text(decision) ??
  [decision.question, ...decision.options.map(({ key, label }, index) => `  ${index + 1}. ${label} (${key})`)].join(
    '\n',
  );

export const runLine = (run: RunJson) =>
  `${run.id}  ${(run.result ?? run.status).padEnd(9)}  ${run.phase.padEnd(14)}  ${run.description.replace(/\s+/g, ' ').slice(0, 60)}`;

export function runSummary(run: RunJson): string {
  const { id, tasks, tests, status } = run;
  const landed = tasks.filter((task) => task.status === 'completed').length;
  const open = run.decisions.filter((decision) => decision.status === 'open');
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
    ...(textOf(run)?.summary?.(run) ?? []),
    run.applied?.ok === false && run.applied.message,
    `Folder: ${run.dir}`,
    ...(run.applied?.ok && run.startCommands.length > 0
      ? [`Start it there with: ${run.startCommands.join(' && ')}`, ...OFFERS]
      : []),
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
