import { halt } from './control.ts';
import { type Draft, Refusal, recordError, removeJob, setRunStatus } from './draft.ts';
import { isLeased, type Job, type JobEnd, type JobResult, type Signal } from './jobs.ts';
import { resultOf } from './result.ts';
import { addUsage, hasEnded, NO_USAGE, type Task, taskOf } from './run.ts';
import { completeTask, endTask, failAttempt, moveTask } from './tasks.ts';
import type { Workflow } from './workflow.ts';

/** A job that keeps taking its worker down with it must not be handed out for ever. */
const MAX_LOST_LEASES = 3;

export function claimJob(draft: Draft, id: string): void {
  const { run, now } = draft;
  const job = run.jobs.find((candidate) => candidate.id === id);
  if (job?.status !== 'queued') throw new Refusal('The job is not waiting for a worker.');
  Object.assign(job, { status: 'running', lease: job.lease + 1, usage: NO_USAGE });
  run.progressAt = now;
  if (run.status === 'queued') setRunStatus(draft, 'running');
}

function leasedJob({ run }: Draft, signal: { job: string; lease: number }): Job {
  const job = run.jobs.find(({ id }) => id === signal.job);
  if (!job || !isLeased(job) || job.lease !== signal.lease) throw new Refusal('The lease on this job has been lost.');
  return job;
}

export function noteProgress(draft: Draft, signal: Extract<Signal, { type: 'job.progress' }>): void {
  const { run } = draft;
  const job = leasedJob(draft, signal);
  if (signal.advanced) run.progressAt = draft.now;
  const spent = addUsage(signal.usage, job.usage, -1);
  job.usage = signal.usage;
  if (spent.inputTokens === 0 && spent.outputTokens === 0 && !spent.costUsd) return;
  run.usage = addUsage(run.usage, spent);
  const task = job.task === null ? null : taskOf(run, job.task);
  if (task) task.usage = addUsage(task.usage, spent);
  draft.events.push({ type: 'usage', usage: run.usage });
}

export function endJob(draft: Draft, signal: Extract<Signal, { type: 'job.end' }>, workflow: Workflow): void {
  const { run } = draft;
  const { end } = signal;
  const job = leasedJob(draft, signal);
  const task = job.task === null ? null : taskOf(run, job.task);
  run.progressAt = draft.now;
  if (task && job.kind === 'attempt' && end.how !== 'done') task.hasWork = true;

  const unwanted = job.kind !== 'close' && (run.status === 'cancelled' || (task !== null && hasEnded(task)));
  const landed = end.how === 'done' && end.result.kind === 'land' && !end.result.value.failure;
  if (unwanted && !landed) return removeJob(draft, job);
  if (end.how !== 'done' && requeue(draft, job, end)) return;

  removeJob(draft, job);
  if (job.kind === 'close') return close(draft);
  if (end.how === 'done') return task ? taskJobDone(draft, task, end.result) : workflow.jobDone(draft, end.result);
  const message = end.how === 'error' ? end.message : `Its worker was lost ${job.losses} times.`;
  if (!task) return workflow.jobFailed(draft, job.kind, message);
  endTask(draft, task, end.how === 'lost' ? 'abandoned' : 'failed', message);
}

/** Puts a job that did not finish back in the queue, unless it has had its chances. */
function requeue(draft: Draft, job: Job, end: Exclude<JobEnd, { how: 'done' }>): boolean {
  if (end.how === 'lost' && ++job.losses >= MAX_LOST_LEASES) return false;
  if (end.how === 'error') {
    if (end.fatal && job.kind !== 'close') halt(draft, end.message);
    else if (++job.errors > 1) return false;
    else recordError(draft, 'RECOVERABLE', `${end.message} (trying once more)`);
  }
  job.status = draft.run.status === 'paused' ? 'held' : 'queued';
  return true;
}

function taskJobDone(draft: Draft, task: Task, result: JobResult): void {
  switch (result.kind) {
    case 'attempt':
      task.hasWork = result.value.hasWork;
      if (result.value.failure) return failAttempt(draft, task, result.value.failure);
      return moveTask(draft, task, 'in_progress', task.role === 'implementer' ? 'check' : 'land');
    case 'check':
      if (result.value.failure) return failAttempt(draft, task, result.value.failure);
      return moveTask(draft, task, 'in_progress', 'land');
    case 'land':
      if (result.value.failure) return failAttempt(draft, task, result.value.failure);
      draft.run.project = result.value.project ?? draft.run.project;
      // Once a check passes, breaking it again is a task's doing.
      draft.run.brokenBefore = draft.run.brokenBefore.filter((name) =>
        draft.run.project.checks.some((check) => check.name === name && !check.ok),
      );
      return completeTask(draft, task, result.value.commit);
    default:
      throw new Error(`A ${result.kind} job belongs to no task.`);
  }
}

function close(draft: Draft): void {
  const { run } = draft;
  run.closed = true;
  if (run.status !== 'cancelled') {
    run.result = resultOf(run);
    run.finishedAt ??= draft.now;
    setRunStatus(draft, 'finished');
  }
  draft.events.push({ type: 'closed' });
}
