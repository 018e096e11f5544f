// A person takes a task over: the run pauses, they edit the task's folder, and a resume goes on from what is there.

import { say } from '../messages/index.ts';
import { fewOf } from './checks.ts';
import { pause, refuseIfOver } from './control.ts';
import { withdrawDecisions } from './decisions.ts';
import { addJob, isBusy, Refusal, removeJob } from './draft.ts';
import type { JobResults, SavedEdits } from './jobs.ts';
import { isFor } from './jobs.ts';
import type { Draft } from './kind-rules.ts';
import { makesPlan } from './roles.ts';
import { noteEdits } from './saved-edits.ts';
import { hasEnded, isOver } from './state/statuses.ts';
import type { Task } from './state/task.ts';
import { isInContest } from './task.ts';
import { namedTask } from './task-control.ts';
import { queueAttempt, queueTurn } from './tasks.ts';
import { variantOf } from './variants.ts';

const MOST_NAMED = 30;

/** A plan is edited on its own page, and a contest's entries have to be rivals. */
export const isEditable = (task: Task) =>
  !hasEnded(task) && variantOf(task).delivers === 'commit' && !makesPlan(task) && !isInContest(task);

function onlyTask({ run }: Draft): Task {
  const open = run.tasks.filter(isEditable);
  const [taken, begun] = [open.filter(({ takeover }) => takeover), open.filter(({ startedAt }) => startedAt !== null)];
  const [only, ...others] = [taken, begun].find(({ length }) => length > 0) ?? open;
  if (!only) throw new Refusal(say.task.noneToTakeOver);
  if (others.length > 0)
    throw new Refusal(say.task.whichToTakeOver({ tasks: fewOf([only, ...others].map(({ key }) => key)) }), 'invalid');
  return only;
}

export function takeOver(draft: Draft, key?: string): void {
  refuseIfOver(draft);
  const task = key === undefined ? onlyTask(draft) : namedTask(draft, key);
  if (!isEditable(task)) throw new Refusal(say.task.notToTakeOver({ task: task.key }));
  if (draft.run.jobs.some((job) => job.kind === 'land' && isFor(job, task.key)))
    throw new Refusal(say.task.isLanding({ task: task.key }));
  task.takeover ??= {};
  pause(draft);
}

/** The folder is made ready although the run is paused. A task that has been taken over gets no other job. */
export function moveTakeovers(draft: Draft): void {
  const { run } = draft;
  for (const task of run.tasks) {
    if (task.takeover && (hasEnded(task) || isOver(run))) task.takeover = undefined;
    if (!task.takeover) continue;
    const held = run.jobs.find((job) => job.task === task.key && job.status === 'held');
    if (held) removeJob(draft, held);
    if (held?.kind === 'turn') queueTurn(draft, task, {});
    if (isBusy(run, task)) continue;
    if (!task.takeover.dir) addJob(draft, 'hand_over', task.key);
    else if (run.status !== 'paused') addJob(draft, 'take_back', task.key);
  }
}

/** The agent hears of the edits and has a turn, after which they are checked and reviewed like its own. */
function goOnFrom(draft: Draft, task: Task, edits: SavedEdits[]): void {
  for (const one of edits) noteEdits(draft, one);
  const files = edits.flatMap((one) => ('task' in one ? one.files : []));
  if (files.length === 0) return;
  const told = `The user has taken this task over for a while, and has edited these files by hand: ${files.slice(0, MOST_NAMED).join(', ')}. Read them again before you go on. Those edits are part of the work now, so keep them unless they are plainly wrong. If the task is done, change nothing.`;
  task.notes.next = [task.notes.next, told].filter(Boolean).join('\n\n');
  Object.assign(task.attempt, { hasWork: true, isChanged: true, setAside: null, blocker: null });
  task.counters.strikes = { work: 0, review: 0, land: 0 };
  withdrawDecisions(draft, (decision) => decision.task === task.key);
  if (task.turn.beginsAttempt || task.attempt.outcome) queueAttempt(draft, task);
  else queueTurn(draft, task, { purpose: 'work', cue: 'continue' });
}

export function handedOver(draft: Draft, task: Task, { dir, edits }: JobResults['hand_over']): void {
  task.takeover = { dir };
  draft.events.push({ type: 'taken_over', task: task.key, dir });
  goOnFrom(draft, task, edits);
}

export function takenBack(draft: Draft, task: Task, { edits }: JobResults['take_back']): void {
  // It was taken over again meanwhile.
  if (draft.run.status !== 'paused') task.takeover = undefined;
  goOnFrom(draft, task, edits);
}
