import type { Message } from '../messages/message.ts';
import { Fault } from '../messages/problem.ts';
import type { Governed } from './course.ts';
import type { RunEvent } from './events.ts';
import { isFor, type JobKind, type JobResults } from './jobs.ts';
import type { Grade, Phase, PhaseStatus } from './run.ts';
import type { Job } from './state/job.ts';
import type { Run } from './state/run.ts';
import { NO_USAGE } from './usage.ts';

/** A private copy of a run that the rules edit, and the events that they record on the way. */
export interface Draft extends Governed {
  now: number;
  events: RunEvent[];
  /** Texts that are too large for the state. They are stored with it. */
  artifacts: { name: string; text: string }[];
}

/** What a signal makes of a run. */
export type Advanced = Pick<Draft, 'run' | 'events' | 'artifacts'>;

/** A signal that makes no sense in the run's state. Nothing is stored. */
export class Refusal extends Fault {
  readonly kind: 'conflict' | 'invalid';

  constructor(message: Message, kind: Refusal['kind'] = 'conflict') {
    super(message);
    this.kind = kind;
  }
}

export function recordError({ run, now, events }: Draft, grade: Grade, message: Message): void {
  run.errors.push({ grade, phase: run.phase, message, at: now });
  events.push({ type: 'error', grade, message });
}

export function addJob({ run }: Draft, kind: JobKind, task: string | null = null): void {
  const id = `${run.id}-j${++run.jobCount}`;
  run.jobs.push({ id, kind, task, status: 'queued', lease: 0, claimedAt: 0, errors: 0, losses: 0, usage: NO_USAGE });
}

export const isBusy = (run: Run, task: { key: string }) => run.jobs.some((job) => isFor(job, task.key));

export function removeJob({ run }: Draft, job: Job): void {
  run.jobs = run.jobs.filter((other) => other !== job);
}

/** Drops a job that has not begun, and tells one that has to save its work and end. */
export function stopJob(draft: Draft, job: Job): void {
  if (job.status === 'queued' || job.status === 'held') removeJob(draft, job);
  else job.status = 'stopping';
}

export function setRunStatus({ run, events }: Draft, status: Run['status']): void {
  if (run.status === status) return;
  run.status = status;
  events.push({ type: 'run', status, result: run.result });
}

export function noteApplied(draft: Draft, outcome: JobResults['apply']): void {
  const { ok, message } = outcome;
  draft.run.applied = { ok, message };
  draft.course.applied?.(draft, outcome);
  draft.events.push({ type: 'applied', ok, message });
}

export function beginPhase({ run, now, events }: Draft, phase: Phase): void {
  run.phase = phase;
  run.phases[phase] = { status: 'in_progress', step: null, completedAt: null };
  run.clock.progressAt = now;
  events.push({ type: 'phase', phase, status: 'in_progress' });
}

export function endPhase({ run, now, events }: Draft, status: PhaseStatus, phase: Phase = run.phase): void {
  run.phases[phase] = { status, step: null, completedAt: now };
  events.push({ type: 'phase', phase, status });
}

export const stepOf = ({ run }: Draft) => run.phases[run.phase].step;

export function goToStep({ run }: Draft, step: string): void {
  run.phases[run.phase].step = step;
}

/** For `.catch`, where somebody else having got there first is as good as success. */
export function ignoreRefusal(error: unknown): null {
  if (error instanceof Refusal) return null;
  throw error;
}

export function notePrepared({ run }: Draft, { landed, available, base, repository }: JobResults['prepare']): void {
  Object.assign(run, { landedBefore: landed, base, repository });
  run.agents.available = available;
}
