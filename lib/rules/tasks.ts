import { type Draft, recordError, stopJob } from './draft.ts';
import { type Failure, NO_USAGE, type Role, type Section, type Stage, type Task, type TaskStatus } from './run.ts';

type NewTask = Pick<Section, 'key' | 'title'> & Partial<Section> & { role: Role; brief?: string; layer?: number };

export function addTask(draft: Draft, given: NewTask): Task {
  const task: Task = {
    files: [],
    dependsOn: [],
    specialty: 'general-purpose',
    tier: 'standard',
    verify: null,
    brief: '',
    layer: 1,
    ...given,
    status: 'pending',
    stage: 'attempt',
    stagedAt: draft.now,
    attempts: 0,
    failures: [],
    usage: NO_USAGE,
    hasWork: false,
    commit: null,
    reason: null,
    startedAt: null,
    endedAt: null,
  };
  draft.run.tasks.push(task);
  const landed = Object.hasOwn(draft.run.landedBefore, task.key) && draft.run.landedBefore[task.key];
  if (landed) {
    task.attempts = landed.attempts;
    completeTask(draft, task, landed.commit);
  }
  return task;
}

export function moveTask(draft: Draft, task: Task, status: TaskStatus, stage: Stage = task.stage): void {
  Object.assign(task, { status, stage, stagedAt: draft.now });
  const { key, role, attempts, reason, startedAt, endedAt } = task;
  const durationMs = startedAt !== null && endedAt !== null ? endedAt - startedAt : null;
  draft.events.push({ type: 'task', task: key, role, status, stage, attempts, durationMs, reason });
}

/** The only way to `completed`: it takes the commit that is on the run's branch. */
export function completeTask(draft: Draft, task: Task, commit: string): void {
  Object.assign(task, { commit, hasWork: false, reason: null, endedAt: draft.now });
  moveTask(draft, task, 'completed', 'land');
}

export function endTask(
  draft: Draft,
  task: Task,
  status: 'failed' | 'skipped' | 'abandoned' | 'cancelled',
  reason: string,
): void {
  Object.assign(task, { reason, endedAt: draft.now });
  for (const job of draft.run.jobs) if (job.task === task.key) stopJob(draft, job);
  moveTask(draft, task, status);
  if (task.role === 'implementer' && status !== 'cancelled') {
    recordError(draft, 'STEP_SKIP', `Task ${task.key} ${status === 'failed' ? status : `was ${status}`}: ${reason}`);
  }
}

/** Sends the task round again with the failure, or ends it when its retries are spent. */
export function failAttempt(draft: Draft, task: Task, failure: Failure): void {
  task.failures.push(failure);
  const { summary, detail } = failure;
  draft.events.push({ type: 'attempt.failed', task: task.key, attempt: task.attempts, summary, detail });
  const healerGaveUp = task.role === 'healer' && failure.kind === 'no_change';
  if (healerGaveUp || task.failures.length > draft.run.settings.limits.retries) endTask(draft, task, 'failed', summary);
  else moveTask(draft, task, 'pending', 'attempt');
}
