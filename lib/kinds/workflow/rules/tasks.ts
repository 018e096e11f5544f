// The steps that are tasks: an agent's work, a question to an agent, and a commit that has yet to pass the checks.

import { english } from '../../../messages/index.ts';
import { fenced, oneLine } from '../../../messages/markdown.ts';
import { sentences } from '../../../messages/message.ts';
import { quoted } from '../../../processes/quoted.ts';
import { answerOf } from '../../../rules/accounts.ts';
import { addJob, type Draft, isBusy } from '../../../rules/draft.ts';
import type { JobResults } from '../../../rules/jobs.ts';
import { taskOf } from '../../../rules/run.ts';
import { agentOfRole } from '../../../rules/settings.ts';
import type { Run } from '../../../rules/state/run.ts';
import type { Task } from '../../../rules/state/task.ts';
import { hasEnded } from '../../../rules/statuses.ts';
import { addTask, moveTask } from '../../../rules/tasks.ts';
import { fill } from '../definition/expressions.ts';
import { workflowSays } from '../messages/index.ts';
import { type Item, type Spot, spotsOf } from '../state.ts';
import { fail, leaveStage, roundKey, succeed } from './items.ts';
import { scopeOf, variablesFor } from './scope.ts';

const MAX_TITLE = 72;
const VALUE_SHOWN = 2000;

/** Without a title of its own, the first sentence of `otherwise`. */
function titleOf(run: Run, { step, item }: Spot, otherwise: string): string {
  const [first = ''] = otherwise.trim().split(/(?<=\S{2})\.(?:\s|$)|\n/);
  const title = oneLine(step.title ? fill(step.title, scopeOf(run, step, item)) : first) || step.id;
  return [...title].length > MAX_TITLE ? `${[...title].slice(0, MAX_TITLE - 1).join('')}…` : title;
}

/** An agent lacks the step's variables, so it is shown those that the command names. */
function spelledOut(run: Run, { step, item }: Spot, command: string): string {
  const named = Object.entries(variablesFor(run, step, item, command)).filter(([name]) => command.includes(name));
  return [...named.map(([name, value]) => `export ${name}=${quoted(value.slice(0, VALUE_SHOWN))}`), command].join('\n');
}

function add(draft: Draft, { item }: Spot, given: Omit<Parameters<typeof addTask>[1], 'key'>): Task {
  const task = addTask(draft, { ...given, key: roundKey(item) });
  leaveStage(item, 'task');
  item.tasks = [...(item.tasks ?? []), task.key];
  return task;
}

export function beginTurn(draft: Draft, spot: Spot): void {
  const [{ run }, { step, item }] = [draft, spot];
  const asked = fill(step.agent ?? step.read ?? '', scopeOf(run, step, item));
  const role = step.type === 'read' ? 'reviewer' : 'implementer';
  const model = step.model ? { name: step.model, agent: step.using ?? agentOfRole(run.settings, role) } : undefined;
  const aim = step.until && `Afterwards this has to pass:\n\n${fenced(spelledOut(run, spot, step.until), 'sh')}`;
  const isUntold = item.untilLog !== undefined && !asked.includes(item.untilLog);
  const again =
    isUntold && `This is round ${item.round}. After the last, it failed with:\n\n${fenced(item.untilLog ?? '')}`;
  add(draft, spot, {
    role,
    title: titleOf(run, spot, asked),
    brief: [asked, aim, again].filter(Boolean).join('\n\n'),
    agent: step.using ?? null,
    overrides: { model, contest: step.contest },
    ...(step.type === 'read'
      ? { turn: { purpose: 'answer' }, answerSchema: step.schema && JSON.stringify(step.schema) }
      : { mayAnswer: 'plainly' }),
  });
}

/** It gets an agent only if it fails a check, a review or its merge. */
export function adoptWork(draft: Draft, spot: Spot, work: NonNullable<Item['work']>): void {
  const { step, item } = spot;
  const { joins, leftOut } = work;
  const title = titleOf(draft.run, spot, joins ? `Merge the work of run ${item.child?.id}` : `Run ${step.run}`);
  const brief = joins
    ? `Another run has done the step "${step.id}" on a branch of its own, which is being merged.`
    : `This command has changed the project:\n\n${fenced(spelledOut(draft.run, spot, step.run ?? ''), 'sh')}\n\nIts changes are wanted, and are in your folder. Keep them, and adapt the rest of the project so that all works. Undo a part of them only if nothing else helps, and then say so.`;
  const attempt = { hasWork: true, isChanged: true, leftOut, message: joins && title };
  const task = add(draft, spot, { role: 'implementer', title, brief, joins, attempt, startedAt: draft.now });
  if (hasEnded(task)) return;
  item.work = work;
  moveTask(draft, task, 'in_progress');
}

export function takenUp(draft: Draft, { task: key, diff }: JobResults['take_up']): void {
  const task = taskOf(draft.run, key);
  task.attempt.diff = diff;
  for (const { item } of spotsOf(draft.run)) if (item.tasks?.includes(key)) item.work = undefined;
  moveTask(draft, task, 'in_progress', task.joins ? 'land' : 'check');
}

export const taskAt = (run: Run, { tasks }: Item) => taskOf(run, tasks?.at(-1) ?? '');

export function watchTask(draft: Draft, spot: Spot): void {
  const [{ run }, { step, item }] = [draft, spot];
  const task = taskAt(run, item);
  if (isBusy(run, task)) return;
  if (!hasEnded(task)) return item.work && addJob(draft, 'take_up', task.key);
  const { status, advice = '', account, isAnswered, reason } = task;
  if (status === 'completed') {
    if (step.type === 'read') return succeed(spot, step.schema ? JSON.parse(advice) : advice);
    return succeed(spot, step.type === 'agent' ? (account?.summary ?? english(task.title)) : undefined);
  }
  const answer = isAnswered ? answerOf(task) : null;
  // A blocker is read as an answer too, so only this word says that there was nothing to do.
  const isNeedless = answer?.outcome === 'already_done';
  task.isOptional = isNeedless || step.mayFail;
  if (isNeedless) return succeed(spot, answer.text);
  item.output = answer ? JSON.stringify(answer.text) : item.output;
  fail(item, answer ? sentences(answer.heading, answer.text) : (reason ?? workflowSays.stopped));
}
