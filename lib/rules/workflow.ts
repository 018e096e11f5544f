import type { Draft } from './draft.ts';
import type { JobKind, JobResult } from './jobs.ts';
import type { Run } from './run.ts';
import type { Task } from './task.ts';

/** What sets one kind of run apart. Scheduling, attempts, landing and decisions are the engine's. */
export interface Workflow {
  /** Moves the run on. Called whenever it has no job, and no task that can move without it; does nothing while it waits. */
  next(draft: Draft): void;
  /** Takes the result of a job that the workflow added. */
  jobDone(draft: Draft, result: JobResult): void;
  /** Deals with such a job that failed for good. */
  jobFailed(draft: Draft, kind: JobKind, message: string): void;
  /** Whether a task may change a path of the project. Other changes are left out of its work. */
  mayChange(run: Run, task: Task, path: string): boolean;
}
