import type { Message } from '../messages/message.ts';
import type { FailureReason } from './continuation/constants.ts';
import type { Step } from './continuation/self-driving.ts';
import type { PlanQuestion } from './plan-questions.ts';
import type { Sighting } from './reconcile.ts';
import type { Ruled } from './recovery/inquiry.ts';
import type { AgentName } from './settings.ts';
import type { Attempt, Failure, Finding, Session } from './state/attempt.ts';
import type { Grid } from './state/contest.ts';
import type { Choices } from './state/decision.ts';
import type { Doing, Job } from './state/job.ts';
import type { ProjectFacts } from './state/project.ts';
import type { NotPushed, Pushed, Run } from './state/run.ts';
import type { Account, Exam, Task, TaskTurn } from './state/task.ts';
import type { Usage } from './state/values.ts';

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
  outage: {
    reason: FailureReason | 'budget';
    suggestedBackoffMs?: number;
    isAboutModel?: boolean;
    message: Message;
  } | null;
  /** The agent crashed, or did not produce what its role is for. */
  failure: Failure | null;
  /** What Zeus could not read in its output. Once that has been said often enough, the rest of the result counts. */
  complaint?: NonNullable<TaskTurn['complaints']>[number];
  /** Null when it is missing or malformed. */
  judgement: Judgement | null;
  blocker: string | null;
  said: string;
  /** The specs and scenarios that it changed and may not. */
  discarded?: string[];
  /** What a task that gives advice has to say. */
  advice?: string;
  account?: Account;
  questions?: PlanQuestion[];
  lessons?: Task['lessons'];
  /** What it holds to be wrong in the plan. */
  amendment?: string;
  /** Null after a turn that only judges. */
  work:
    | ({ hasWork: boolean; steps: Step[]; diff: string; isChanged?: boolean; hasNoChecks?: boolean } & Pick<
        Attempt,
        'leftOut' | 'message'
      >)
    | null;
}

export const DOINGS = ['install', 'check', 'start', 'specs', 'stand_in', 'pages', 'readme'] as const;

export interface Progress {
  /** The turn's total so far. */
  usage: Usage;
  /** Whether files have changed, or a check has ended, since the last report. */
  advanced: boolean;
  doing?: Doing | null;
  steps?: Step[];
  model?: string;
  session?: Pick<Session, 'id' | 'cwd'>;
}

/** `testDiff` is what it changed in tests or checks that were there before. */
export type Landed = { commit: string; testDiff?: string; hasTests?: boolean; changed?: string[] };

export interface Prepared {
  landed: Run['landedBefore'];
  base?: string;
  repository?: string;
  available: AgentName[];
}

/** The slow work that all kinds of run share, with what it reports back. A kind declares its own into this. */
export interface JobResults {
  // One task's way to the branch
  turn: TurnResult;
  check: { failure: Failure | null; exam?: Exam } & Pick<Attempt, 'passed' | 'checked'> &
    Pick<Task['exam'], 'flaky' | 'proof' | 'isRefactoring'>;
  land:
    | { failure: Failure; exam?: Exam; flaky?: string[]; isWarning?: boolean }
    | (Landed & {
        failure: null;
        flaky?: string[];
        project: ProjectFacts | null;
        riders?: (Landed & { key: string })[];
      });
  // A task's contest
  cross: Grid;
  crown: { added: string[]; diff: string };
  // The run as a whole
  prepare: Prepared;
  survey: { project: ProjectFacts; hasTests?: boolean };
  save_checks: null;
  restore: null;
  /** `held` names the files of CI that a person has to see first. */
  publish: { pushed: Pushed } | { notPushed: NotPushed } | { held: string[]; diff: string };
  apply: { ok: boolean; message: Message; conflicts?: Message[] };
  report: null;
  close: null;
}

export type JobKind = keyof JobResults;
export type JobResult = { [K in JobKind]: { kind: K; value: JobResults[K] } }[JobKind];

export const isFor = (job: Job, key: string) => job.task === key || Boolean(job.riders?.includes(key));

export const isLeased = (job: Job) => job.status === 'running' || job.status === 'stopping';

export type JobEnd =
  | { how: 'done'; result: JobResult }
  | { how: 'error'; fatal: boolean; message: Message }
  | { how: 'interrupted' }
  | { how: 'lost' };

/** The signals that only one kind of run takes, by type. Each kind declares its own into this. */
// biome-ignore lint/suspicious/noEmptyInterface: the kinds fill it.
export interface OwnSignals {}

/** Everything that can happen to a run. */
export type Signal =
  | { type: 'start' | 'tick' | 'pause' | 'resume' | 'cancel' }
  | { type: 'answer'; decision: string; option: string; note: string; choices?: Choices; name?: string }
  | { type: 'answered_elsewhere'; decision: string }
  | { type: 'lift_pause'; agent: AgentName }
  | { type: 'retry' | 'skip'; task: string; name?: string }
  | { type: 'note'; task: string; text: string }
  | ({ type: 'pushed' } & Pushed)
  | ({ type: 'applied' } & JobResults['apply'])
  | { type: 'halt'; cause: Message }
  | { type: 'moved'; dir: string }
  | { type: 'branch_restored'; commit: string }
  | ({ type: 'reconcile' } & Sighting)
  | { type: 'job.claim'; job: string; worker?: { id: string; name: string; site: string } }
  | ({ type: 'job.progress'; job: string; lease: number } & Progress)
  | { type: 'job.end'; job: string; lease: number; end: JobEnd }
  | { [T in keyof OwnSignals]: { type: T } & OwnSignals[T] }[keyof OwnSignals];

/** Why an app did not start, and what it printed. */
export interface NoStart {
  cause: Message;
  output: string;
  /** It lacks something of this machine's, which no change to its code would bring. */
  isOfMachine?: boolean;
}
