// One landing at a time, in the order of arrival. The tasks that wait behind it ride along, and share its checks.

import { isDue } from './dependencies.ts';
import { addJob, type Draft, isBusy } from './draft.ts';
import type { Run } from './run.ts';
import type { Task } from './task.ts';

const DEFAULT_BATCH = 16;

const queueOf = (run: Run) =>
  run.tasks
    .filter((task) => task.status === 'in_progress' && task.stage === 'land' && !isBusy(run, task) && isDue(run, task))
    .sort((a, b) => a.stagedAt - b.stagedAt);

export function landNext(draft: Draft): void {
  const [first] = queueOf(draft.run);
  if (first && !draft.run.jobs.some((job) => job.kind === 'land')) addJob(draft, 'land', first.key);
}

/** Work that has failed an exam, or may change one, has to pass by itself. */
const isPlain = ({ role, exams, ruling, unread }: Task) => role === 'implementer' && !exams && !ruling && !unread;

export function ridersOf(run: Run, first: Task): string[] {
  const room = (run.settings.limits.landingBatch ?? DEFAULT_BATCH) - 1;
  const riders = isPlain(first) ? queueOf(run).filter(isPlain) : [];
  return riders.slice(0, room).map(({ key }) => key);
}
