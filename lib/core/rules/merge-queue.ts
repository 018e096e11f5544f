// One landing at a time, in the order of arrival. The tasks that wait behind it land in its batch, and share its checks.

import { isDue } from './dependencies.ts';
import { addJob, isBusy } from './draft.ts';
import type { Draft } from './kind-rules.ts';
import { rowOf } from './roles.ts';
import type { Run } from './state/run.ts';
import type { Task } from './state/task.ts';
import { variantOf } from './variants.ts';

const GATHER_MS = 1500;

const queueOf = (run: Run) =>
  run.tasks
    .filter((task) => task.status === 'in_progress' && task.stage === 'land' && !isBusy(run, task) && isDue(run, task))
    .sort((a, b) => a.stagedAt - b.stagedAt);

/** Work that has failed a test snapshot, or may change one, has to pass by itself. */
const isPlain = (task: Task) =>
  rowOf(task).sharesLanding &&
  variantOf(task).mayBeBatched &&
  !task.testGuard.waived &&
  !task.testGuard.failed &&
  !task.testGuard.ruling &&
  !task.notes.unread;

const roomIn = ({ settings }: Run) => settings.limits.landingBatch - 1;

export function batchBehind(run: Run, first: Task): string[] {
  const room = roomIn(run);
  const batchedTasks = isPlain(first) ? queueOf(run).filter(isPlain) : [];
  return batchedTasks.slice(0, room).map(({ key }) => key);
}

/** Work whose own checks are under way would miss the batch by a moment, and then wait a whole round of checks. */
export function gathersUntil({ run, now }: Draft): number | null {
  if (run.settings.review || !run.jobs.some(({ kind, status }) => kind === 'check' && status === 'running'))
    return null;
  const [first, ...behind] = queueOf(run);
  if (!first || behind.length >= roomIn(run)) return null;
  const until = first.stagedAt + GATHER_MS;
  return now < until ? until : null;
}

export function landNext(draft: Draft): void {
  const [first] = queueOf(draft.run);
  if (first && !draft.run.jobs.some((job) => job.kind === 'land') && !gathersUntil(draft))
    addJob(draft, 'land', first.key);
}
