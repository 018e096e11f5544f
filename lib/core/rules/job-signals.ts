import { say } from '../messages/index.ts';
import type { Message } from '../messages/message.ts';
import { LifecycleEndAdapter, StepCompletedAdapter } from './continuation/adapters.ts';
import { halt } from './control.ts';
import { countTowardsCap } from './daily-cap.ts';
import { addJob, Refusal, recordError, removeJob, setRunStatus } from './draft.ts';
import { noteRefused } from './environment.ts';
import { isLeased, type JobEnd, type JobResults } from './jobs.ts';
import type { Draft } from './kind-rules.ts';
import { batchBehind } from './merge-queue.ts';
import { FINISHING } from './phases/report.ts';
import { resultOf } from './result.ts';
import { PURPOSES } from './roles.ts';
import { taskOf } from './run.ts';
import { noteEdits } from './saved-edits.ts';
import type { Signal } from './signals.ts';
import type { Doing, Job } from './state/job.ts';
import { hasEnded } from './state/statuses.ts';
import type { Task } from './state/task.ts';
import { roleOf, sessionOf } from './task.ts';
import { noteSteps, taskJobDone } from './task-results.ts';
import { endTask, queueTurn } from './tasks.ts';
import { addUsage, NO_USAGE } from './usage.ts';
import { turnCame } from './waiting-turn.ts';

export function claimJob(draft: Draft, { job: id, worker }: Extract<Signal, { type: 'job.claim' }>): void {
  const { run, now } = draft;
  const job = run.jobs.find((candidate) => candidate.id === id);
  if (job?.status !== 'queued') throw new Refusal('The job is not waiting for a worker.');
  Object.assign(job, { status: 'running', lease: job.lease + 1, claimedAt: now, usage: NO_USAGE, worker: worker?.id });
  if (worker && job.kind === 'turn') taskOf(run, job.task ?? '').turn.worker = { name: worker.name, site: worker.site };
  // A later lease keeps them, since they may have landed unreported.
  if (job.kind === 'land') job.batchedTasks ??= batchBehind(run, taskOf(run, job.task ?? ''));
  run.clock.progressAt = now;
  if (run.status === 'queued' && !run.waitsFor) setRunStatus(draft, 'running');
}

export function leasedJob({ run }: Draft, signal: { job: string; lease: number }): Job {
  const job = run.jobs.find(({ id }) => id === signal.job);
  if (!job || !isLeased(job) || job.lease !== signal.lease) throw new Refusal('The lease on this job has been lost.');
  return job;
}

function noteDoing({ events, now }: Draft, job: Job, doing: Doing | null): void {
  const { doing: before } = job;
  const goesOn = before?.what === doing?.what && before?.command === doing?.command && before?.why === doing?.why;
  if (goesOn && before?.done === doing?.done) return;
  job.doing = doing ? { ...doing, since: (goesOn && before?.since) || now } : undefined;
  events.push({ type: 'progress', task: job.task, doing });
}

export function noteProgress(draft: Draft, signal: Extract<Signal, { type: 'job.progress' }>): void {
  const { run, now } = draft;
  const job = leasedJob(draft, signal);
  if (signal.advanced) run.clock.progressAt = now;
  noteDoing(draft, job, signal.doing ?? null);
  noteRefused(draft, signal.refused ?? []);
  for (const edits of signal.edits ?? []) noteEdits(draft, edits);
  if (signal.isPaidFor) job.isPaidFor = true;
  if (job.task === null) return;
  const task = taskOf(run, job.task);
  task.counters.lastActivityAt = now;
  if (signal.steps && noteSteps(draft, task, signal.steps)) StepCompletedAdapter.stepCompleted(draft, task);

  const { session } = signal;
  const { turn, attempt } = task;
  if (session && turn.agent && session.id !== sessionOf(task)?.id) {
    const begun = { ...session, agent: turn.agent, usage: NO_USAGE };
    if (turn.purpose === 'work') Object.assign(attempt, { session: begun, conversation: begun.id });
    else turn.guest = begun;
  }
  if (signal.model && turn.purpose === 'work') attempt.model = signal.model;
  const spent = addUsage(signal.usage, job.usage, -1);
  job.usage = signal.usage;
  if (spent.inputTokens === 0 && spent.outputTokens === 0 && !spent.costUsd) return;
  const own = sessionOf(task);
  if (own && own.id === session?.id) own.usage = addUsage(own.usage, spent);
  run.usage = addUsage(run.usage, spent);
  countTowardsCap(run, spent);
  task.usage = addUsage(task.usage, spent);
  attempt.usage &&= addUsage(attempt.usage, spent);
  const role = roleOf(task);
  task.usageByRole[role] = addUsage(task.usageByRole[role] ?? NO_USAGE, spent);
  draft.events.push({ type: 'usage', usage: run.usage });
}

export function endJob(draft: Draft, signal: Extract<Signal, { type: 'job.end' }>): void {
  const { run, now } = draft;
  const { end } = signal;
  const job = leasedJob(draft, signal);
  const task = job.task === null ? null : taskOf(run, job.task);
  run.clock.progressAt = now;
  if (task) task.counters.lastActivityAt = now;
  noteDoing(draft, job, null);

  const unwanted =
    job.kind !== 'close' && (run.status === 'cancelled' || (task !== null && (hasEnded(task) || task.isInGit)));
  const landed = end.how === 'done' && job.kind === 'land' && !(end.result as JobResults['land']).failure;
  if (task && job.kind === 'turn' && PURPOSES[task.turn.purpose].edits && (unwanted || end.how !== 'done'))
    Object.assign(task.attempt, { hasWork: true, isChanged: true });
  if (unwanted && !landed) return removeJob(draft, job);
  if (task && job.kind === 'turn' && end.how !== 'done') return turnCutShort(draft, task, job, end);
  if (end.how !== 'done' && requeue(draft, job, end)) return;

  removeJob(draft, job);
  if (job.kind === 'close') return close(draft);
  if (end.how === 'done') return jobDone(draft, job, task, end.result);
  const message = end.how === 'error' ? end.message : say.run.workerLost({ losses: job.losses });
  if (!task) return runJobFailed(draft, job.kind, message);
  endTask(draft, task, end.how === 'lost' ? 'abandoned' : 'failed', message);
}

function jobDone(draft: Draft, job: Job, task: Task | null, result: unknown): void {
  const done = draft.rules.done[job.kind] ?? FINISHING.done[job.kind];
  if (done) done(draft, result as never);
  else if (job.kind === 'await_turn') turnCame(draft, result as JobResults['await_turn']);
  else if (task) taskJobDone(draft, task, job, result);
}

function runJobFailed(draft: Draft, kind: string, cause: Message): void {
  const failed = draft.rules.failed[kind] ?? FINISHING.failed[kind];
  if (failed) return failed(draft, cause);
  // Without its repository no phase can do anything, so the run waits to be resumed.
  addJob(draft, kind);
  halt(draft, cause);
}

type Unfinished = Exclude<JobEnd, { how: 'done' }>;

/** Halts the run on a fatal error. Returns whether there is to be another try. */
function survivesError(draft: Draft, count: { errors: number }, message: Message, fatal: boolean): boolean {
  if (fatal) halt(draft, message);
  else if (++count.errors > 1) return false;
  else recordError(draft, 'RECOVERABLE', say.run.tryingOnceMore({ cause: message }));
  return true;
}

/** Puts a job that did not finish back in the queue, unless it has had its chances. */
function requeue(draft: Draft, job: Job, end: Unfinished): boolean {
  // A job that keeps taking its worker down with it must not be handed out for ever.
  if (end.how === 'lost' && ++job.losses >= draft.run.settings.limits.reassignments) return false;
  if (end.how === 'error' && !survivesError(draft, job, end.message, end.fatal && job.kind !== 'close')) return false;
  // The error may be that of another task in the batch, and must not count against the job's own task again.
  if (end.how === 'error' && !end.fatal) job.batchedTasks &&= [];
  job.status = draft.run.status === 'paused' ? 'held' : 'queued';
  return true;
}

/** A turn is never simply requeued: every agent call goes through the scheduler, which counts it and checks the budget. */
function turnCutShort(draft: Draft, task: Task, job: Job, end: Unfinished): void {
  removeJob(draft, job);
  if (end.how === 'lost') return LifecycleEndAdapter.leaseLost(draft, task);
  if (end.how === 'error' && !survivesError(draft, task.counters, end.message, end.fatal)) {
    return endTask(draft, task, 'failed', end.message);
  }
  queueTurn(draft, task, {});
}

function close(draft: Draft): void {
  const { run } = draft;
  run.closed = true;
  if (run.status !== 'cancelled') {
    run.result = resultOf(draft);
    run.finishedAt ??= draft.now;
    setRunStatus(draft, 'finished');
  }
  draft.events.push({ type: 'closed' });
}
