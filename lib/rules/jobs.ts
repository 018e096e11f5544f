import type { Failure, Plan, ProjectFacts, Run, ScenarioResult, Usage } from './run.ts';

export type TestRun =
  { outcome: 'ran'; scenarios: ScenarioResult[]; serverLog: string } | { outcome: 'no_start'; output: string };

/** Every kind of slow work, with what it reports back. */
export interface JobResults {
  // One task's way to the branch
  attempt: { failure: Failure | null; hasWork: boolean };
  check: { failure: Failure | null };
  land: { failure: Failure } | { failure: null; commit: string; project: ProjectFacts | null };
  // The run as a whole
  prepare: { landed: Run['landedBefore']; hasPlan: boolean };
  read_plan: { plan: Plan; text: string };
  survey: { project: ProjectFacts };
  test: TestRun;
  apply: { ok: boolean; message: string };
  report: null;
  close: null;
}

export type JobKind = keyof JobResults;
export type JobResult = { [K in JobKind]: { kind: K; value: JobResults[K] } }[JobKind];

export interface Job {
  id: string;
  kind: JobKind;
  task: string | null;
  /** `held` waits for a resume. `stopping` still runs, and has been told to save its work and end. */
  status: 'queued' | 'running' | 'held' | 'stopping';
  /** Counts claims. A report that carries an older number comes from a worker that lost its lease. */
  lease: number;
  errors: number;
  losses: number;
  /** What the current lease has reported so far. */
  usage: Usage;
}

export const isLeased = (job: Job) => job.status === 'running' || job.status === 'stopping';

export type JobEnd =
  | { how: 'done'; result: JobResult }
  | { how: 'error'; fatal: boolean; message: string }
  | { how: 'interrupted' }
  | { how: 'lost' };

/** Everything that can happen to a run. */
export type Signal =
  | { type: 'start' | 'tick' | 'pause' | 'resume' | 'cancel' }
  | { type: 'answer'; decision: string; option: string; note: string }
  | { type: 'applied'; ok: boolean; message: string }
  | { type: 'job.claim'; job: string }
  | { type: 'job.progress'; job: string; lease: number; usage: Usage; advanced: boolean }
  | { type: 'job.end'; job: string; lease: number; end: JobEnd };
