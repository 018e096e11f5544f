import type { PlanEdit } from '../kinds/build/rules/plan-edit.ts';
import type { Rates } from '../kinds/design/state.ts';
import type { Choices, DocumentName, PhaseName, Round, Warning } from '../kinds/milestone/state.ts';
import type { FailureReason } from './continuation/constants.ts';
import type { Step } from './continuation/self-driving.ts';
import type { Finding } from './findings.ts';
import type { Sighting } from './reconcile.ts';
import type { Ruled } from './recovery/inquiry.ts';
import type { FollowUp, Plan, ProjectFacts, Run, Tests } from './run.ts';
import type { AgentName } from './settings.ts';
import type { Exam, Failure, Session, Task } from './task.ts';
import type { Usage } from './usage.ts';

/** What a judging role wrote. */
export type Judgement =
  | { findings: Finding[] }
  | {
      verdict: Ruled;
      notes: string;
      fault?: 'test' | 'code';
      scenarios?: string[];
    };

export interface TurnResult {
  /** The agent's provider failed, or the agent stopped at the budget. Neither is the task's doing. */
  outage: { reason: FailureReason | 'budget'; suggestedBackoffMs?: number; message: string } | null;
  /** The agent crashed, or did not produce what its role is for. */
  failure: Failure | null;
  /** What Zeus could not read in its output. Once that has been said often enough, the rest of the result counts. */
  complaint?: NonNullable<Task['complaints']>[number];
  /** Null when it is missing or malformed. */
  judgement: Judgement | null;
  blocker: string | null;
  said: string;
  /** The specs and scenarios that it changed and may not. */
  discarded?: string[];
  /** Null after a turn that only judges. */
  work: { hasWork: boolean; steps: Step[]; diff: string; isChanged?: boolean; hasNoChecks?: boolean } | null;
}

export const DOINGS = ['install', 'check', 'start', 'specs', 'stand_in'] as const;

/** Something slow that a job runs without an agent. Tests are counted as they end. */
export interface Doing {
  what: (typeof DOINGS)[number];
  command?: string;
  done?: number;
  total?: number;
}

export interface Progress {
  /** The turn's total so far. */
  usage: Usage;
  /** Whether files have changed, or a check has ended, since the last report. */
  advanced: boolean;
  doing?: Doing | null;
  steps?: Step[];
  session?: Pick<Session, 'id' | 'cwd'>;
}

export type TestRun =
  | ({ outcome: 'ran'; serverLog: string } & Pick<Tests, 'scenarios' | 'commit' | 'standIn' | 'log'>)
  | { outcome: 'no_start'; output: string };

export type Landed = { commit: string } & Pick<Task, 'testDiff' | 'hasTests'>;

/** Every kind of slow work, with what it reports back. */
export interface JobResults {
  // One task's way to the branch
  turn: TurnResult;
  check: { failure: Failure | null; exam?: Exam } & Pick<Task, 'passed' | 'checked'>;
  land:
    | { failure: Failure; exam?: Exam }
    | (Landed & { failure: null; project: ProjectFacts | null; riders?: (Landed & { key: string })[] });
  // The run as a whole
  prepare: {
    landed: Run['landedBefore'];
    base?: string;
    hasPlan: boolean;
    available: AgentName[];
    inherited?: Omit<FollowUp, 'requests'>;
  };
  read_plan: { plan: Plan; text: string };
  survey: { project: ProjectFacts };
  test: TestRun;
  apply: { ok: boolean; message: string; conflicts?: string[] };
  report: null;
  close: null;
  // A milestone run's plan
  read_phase:
    | { problem: string }
    | {
        problem: null;
        round: Round;
        warnings: Warning[];
        planDigest: string;
        missing: DocumentName[];
        drafts: { label: string; text: string }[];
      };
  write_sections: null;
  tick: { conflicts: string[]; next: PhaseName | null; following: PhaseName | null };
  restore: null;
  // A design run's page
  measure: { commit: string; rates: Rates | null; scale: number | null; problem: string | null };
  fetch_baseline: { problem: string | null };
}

export type JobKind = keyof JobResults;
export type JobResult = { [K in JobKind]: { kind: K; value: JobResults[K] } }[JobKind];

export interface Job {
  id: string;
  kind: JobKind;
  task: string | null;
  /** For a landing: the tasks behind its own in the queue, which it may land too. */
  riders?: string[];
  /** `held` waits for a resume. `stopping` still runs, and has been told to save its work and end. */
  status: 'queued' | 'running' | 'held' | 'stopping';
  /** Counts claims. A report that carries an older number comes from a worker that lost its lease. */
  lease: number;
  claimedAt: number;
  /** Who holds the lease. */
  worker?: string;
  errors: number;
  losses: number;
  /** What the current lease has reported so far. */
  usage: Usage;
  doing?: Doing & { since: number };
}

export const isFor = (job: Job, key: string) => job.task === key || Boolean(job.riders?.includes(key));

export const isLeased = (job: Job) => job.status === 'running' || job.status === 'stopping';

export type JobEnd =
  | { how: 'done'; result: JobResult }
  | { how: 'error'; fatal: boolean; message: string }
  | { how: 'interrupted' }
  | { how: 'lost' };

/** Everything that can happen to a run. */
export type Signal =
  | { type: 'start' | 'tick' | 'pause' | 'resume' | 'cancel' }
  | { type: 'answer'; decision: string; option: string; note: string; choices?: Choices; name?: string }
  | { type: 'lift_pause'; agent: AgentName }
  | { type: 'retry' | 'skip'; task: string; name?: string }
  | { type: 'note'; task: string; text: string }
  | ({ type: 'edit_plan' } & PlanEdit)
  | { type: 'pushed'; pullRequest: string | null }
  | ({ type: 'applied' } & JobResults['apply'])
  | { type: 'go_back'; iteration: number }
  | { type: 'halt'; cause: string }
  | { type: 'moved'; dir: string }
  | { type: 'branch_restored'; commit: string }
  | ({ type: 'reconcile' } & Sighting)
  | { type: 'job.claim'; job: string; worker?: { id: string; name: string; site: string } }
  | ({ type: 'job.progress'; job: string; lease: number } & Progress)
  | { type: 'job.end'; job: string; lease: number; end: JobEnd };
