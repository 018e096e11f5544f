// A contest's entries are tasks, so slots, budgets, kills and fleets hold for them as for any. Each has one attempt,
// and stops short of the merge queue.

import { english, say } from '../../messages/index.ts';
import { paragraphs } from '../../messages/message.ts';
import type { Draft } from '../kind-rules.ts';
import { rowOf } from '../roles.ts';
import { taskOf } from '../run.ts';
import type { Run } from '../state/run.ts';
import { hasEnded } from '../state/statuses.ts';
import type { Task } from '../state/task.ts';
import { isInContest } from '../task.ts';
import { addTask, endTask, holdTask } from '../tasks.ts';
import { contestantOf, mayAnswer, mayBeEmpty, partOf, specAs } from '../variants.ts';

export const USUAL_ENTRIES = 3;
const FAILURE_TOLD = 2000;

/** Work that is shared with another task, or is a person's, can't be begun afresh. */
export const mayBeContested = (task: Task) =>
  rowOf(task).followsPlan && task.spec.type === 'code' && !partOf(task) && !mayBeEmpty(task);

/** The tie-break has 0. */
export const entryNumberOf = (task: Task) => specAs(task, 'entry')?.number ?? 0;

export const timeSpentBy = (task: Task) => contestantOf(task)?.spentMs ?? 0;

/** For each entry: its agent, or null for the task's own. */
export function lineUp({ settings }: Run, { overrides }: Task) {
  const contest = overrides?.contest ?? settings.contest ?? USUAL_ENTRIES;
  return typeof contest === 'number' ? Array.from({ length: contest }, () => null) : contest;
}

export function isDueForContest({ settings: { contest, contestOnFailure } }: Run, task: Task): boolean {
  const { status, turn, attempt, failures } = task;
  if (status !== 'pending' || turn.purpose !== 'work' || !turn.beginsAttempt || !mayBeContested(task)) return false;
  const isFromStart = task.overrides?.contest !== undefined || (contest !== undefined && !contestOnFailure);
  const isMoment = isFromStart
    ? attempt.number === 0 && !attempt.hasWork
    : contestOnFailure === true && failures.length > 0;
  return task.wantsContest === true || (isMoment && !task.contest);
}

/** What the tasks of its contest share with a task. */
export function termsOf(task: Task) {
  const { title, role, files, dependsOn, specialty, tier, verify, instructions, layer, agent, overrides } = task;
  return {
    title,
    role,
    files,
    dependsOn,
    specialty,
    tier,
    verify,
    instructions,
    layer,
    agent,
    overrides,
    isOptional: true,
  };
}

export function beginContest(draft: Draft, task: Task): void {
  const { run, now } = draft;
  const { key: of, redoOf } = task;
  const earlier = run.tasks.filter((other) => specAs(other, 'entry')?.of === of).length;
  const failure = task.failures.at(-1);
  const warning =
    failure &&
    `An earlier attempt at this task failed, and none of its work is in your folder:\n\n${english(paragraphs(failure.summary, failure.detail)).slice(0, FAILURE_TOLD)}`;
  const notes = { next: english(paragraphs(warning, task.notes.next)), unread: task.notes.unread };
  const steps = task.steps.map(({ text }) => ({ text, done: false }));
  const entries = lineUp(run, task).map((agent, index) => {
    const number = earlier + index + 1;
    return addTask(draft, {
      ...{ ...termsOf(task), redoOf, notes, steps },
      key: `@${of}~${number}`,
      spec: { type: 'entry', of, number, spentMs: 0, mayAnswer: mayAnswer(task) },
      agent: agent ?? task.agent,
    }).key;
  });
  Object.assign(task, { contest: { entries }, wantsContest: undefined, startedAt: task.startedAt ?? now });
  task.notes.unread = undefined;
  holdTask(draft, task, { kind: 'contest' });
}

export const entriesOf = (run: Run, { contest }: Task) => contest?.entries.map((key) => taskOf(run, key)) ?? [];

/** The entries, and the tie-break if there is one. */
export function membersOf(run: Run, task: Task): Task[] {
  const tieBreak = task.contest?.tieBreak;
  return [...entriesOf(run, task), ...(tieBreak ? [taskOf(run, tieBreak.task)] : [])];
}

/** Whether an entry has passed the checks and the guards. */
export const isReady = ({ wait }: Task) => wait?.kind === 'contest';

const isSpending = (task: Task) => task.status === 'in_progress' || (task.status === 'blocked' && !isReady(task));

export function countEntryTime(run: Run, ms: number): void {
  if (run.status === 'paused') return;
  for (const { spec } of run.tasks.filter(isSpending)) if ('spentMs' in spec) spec.spentMs += ms;
}

/** Once one entry is ready, the others have as long again as it took, and a least wait. */
function timeLeft(run: Run, entries: Task[], entry: Task): number {
  const quickest = Math.min(...entries.filter(isReady).map(timeSpentBy));
  return quickest + Math.max(quickest, run.settings.limits.entryWaitMs) - timeSpentBy(entry);
}

/** How long until a slow entry is next dropped. */
export const nextCutOff = (run: Run) =>
  Math.min(
    ...run.tasks.filter(isInContest).flatMap((task) => {
      const entries = membersOf(run, task);
      return entries.filter(isSpending).map((one) => Math.max(1, timeLeft(run, entries, one)));
    }),
  );

/** Holds the entries that have come through, and drops those that are blocked or too slow. */
export function sortEntries(draft: Draft, entries: Task[]): void {
  for (const one of entries)
    if (one.status === 'in_progress' && one.stage === 'land') holdTask(draft, one, { kind: 'contest' });
  for (const one of entries.filter((entry) => !hasEnded(entry) && isSpending(entry))) {
    if (one.wait?.kind === 'blocked') endTask(draft, one, 'failed', one.attempt.blocker ?? say.task.taskBlocked);
    else if (timeLeft(draft.run, entries, one) <= 0) endTask(draft, one, 'skipped', say.contest.tooSlow);
  }
}
