// The way of a task that judges somebody else's work. Whatever it finds is its result, and nobody is sent back.

import type { JobResults } from './jobs.ts';
import type { Draft } from './kind-rules.ts';
import { noteFlaky } from './recovery/test-changes.ts';
import type { Task } from './state/task.ts';
import { moveTask, queueTurn } from './tasks.ts';
import { specAs } from './variants.ts';

/** Its record stays whole, for a task that goes on from it. */
export function giveVerdict(draft: Draft, task: Task): void {
  Object.assign(task, { outcome: { type: 'delivered', text: '' }, endedAt: draft.now });
  moveTask(draft, task, 'completed');
}

export function verified(draft: Draft, task: Task, result: JobResults['check']): void {
  const { failure, checked, flaky, evidence, project, diff = '' } = result;
  draft.run.project = project ?? draft.run.project;
  Object.assign(task.attempt, { checked, diff });
  Object.assign(task.evidence, evidence);
  noteFlaky(task, flaky);
  if (failure) task.failures.push(failure);
  if (!failure && specAs(task, 'verification')?.isReviewed) queueTurn(draft, task, { purpose: 'review' });
  else giveVerdict(draft, task);
}
