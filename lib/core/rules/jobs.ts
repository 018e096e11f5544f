import type { Message } from '../messages/message.ts';
import type { FailureReason } from './continuation/constants.ts';
import type { Step } from './continuation/self-driving.ts';
import type { AgentName } from './settings.ts';
import type { Attempt, Failure, Finding, Session } from './state/attempt.ts';
import type { Grid } from './state/contest.ts';
import type { Grant } from './state/environment.ts';
import type { Doing, Job } from './state/job.ts';
import type { ProjectFacts } from './state/project.ts';
import type { Declared, Proof, Review } from './state/proof.ts';
import type { NotPushed, Pushed, Run } from './state/run.ts';
import type { Account, Task, TaskTurn, TestSnapshot } from './state/task.ts';
import type { Usage } from './state/values.ts';

export type Ruled = 'APPROVED' | 'NEEDS_REVISION' | 'REJECTED';

export interface PlanQuestion {
  question: string;
  options: string[];
  /** The place of the default among them. */
  usual: number;
}

/** What a judging role wrote. */
export type Judgement =
  | ({ findings: Finding[] } & Review)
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
  /** The text of a document, or the answer to a question. */
  delivered?: string;
  account?: Account;
  declared?: Declared;
  /** After a review: the proof of the work, with the reviewer's claims, and the artifact with the tests that it left. */
  proof?: Proof;
  offered?: string;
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

export interface Progress {
  /** The turn's total so far. */
  usage: Usage;
  /** Whether files have changed, or a check has ended, since the last report. */
  advanced: boolean;
  isPaidFor?: boolean;
  edits?: SavedEdits[];
  doing?: Doing | null;
  steps?: Step[];
  refused?: Grant[];
  model?: string;
  session?: Pick<Session, 'id' | 'cwd'>;
}

/** `testDiff` is what it changed in tests or checks that were there before. */
export type Landed = { commit: string; testDiff?: string; changed?: string[] } & Pick<
  Task['evidence'],
  'needsTest' | 'risks'
>;

/** A test of the reviewer's that fails on the work. */
export interface Reproduced {
  file: string;
  test: string;
  output: string;
  passedBefore: boolean;
}

export interface Prepared {
  landed: Run['landedBefore'];
  base?: string;
  repository?: string;
  available: AgentName[];
}

/** The slow work that all kinds of run share, with what it reports back. */
export interface JobResults {
  // One task's way to the branch
  turn: TurnResult;
  check: { failure: Failure | null; snapshot?: TestSnapshot } & Partial<Pick<Attempt, 'passed' | 'checked' | 'diff'>> &
    Pick<Task['testGuard'], 'flaky'> & {
      evidence?: Pick<Task['evidence'], 'checked' | 'proof' | 'risks' | 'observed'>;
      /** From a verification, which has no landing to tell of the checks. */
      project?: ProjectFacts;
    };
  /** `added` are the reviewer's files that have become part of the work, whose new diff is `diff`. */
  try_tests: { failures: Reproduced[]; added: string[]; diff?: string; proof?: Proof; snapshot?: TestSnapshot };
  land:
    | { failure: Failure; snapshot?: TestSnapshot; flaky?: string[] }
    | (Landed & {
        failure: null;
        flaky?: string[];
        project: ProjectFacts | null;
        batchedTasks?: (Landed & { key: string })[];
      });
  // A person's turn at a task
  hand_over: { dir: string; edits: SavedEdits[] };
  take_back: { edits: SavedEdits[] };

  // A task's contest
  cross: Grid;
  adopt_winner: { added: string[]; diff: string };
  // The run as a whole
  /** Where a follow-up that has waited begins. Null if the run that it follows up was cancelled. */
  await_turn: Pick<
    Run,
    'base' | 'branch' | 'startedOn' | 'forkedAt' | 'carries' | 'hasUncommitted' | 'line' | 'settings' | 'config' | 'own'
  > | null;
  prepare: Prepared;
  /** `causes` may be why checks fail, `hosts` are those that they use, and `slowestMs` is the time of the slowest. */
  survey: { project: ProjectFacts; hasTests?: boolean; causes?: Message[]; hosts?: string[]; slowestMs?: number };
  save_checks: null;

  /** `held` names the files of CI that a person has to see first. */
  publish: { pushed: Pushed } | { notPushed: NotPushed } | { held: string[]; diff: string };
  /** `canMend`: the branch does not go with the user's newer commits, which an agent may set right. */
  apply: { ok: boolean; message: Message; canMend?: boolean; conflicts?: Message[] };
  report: null;
  close: null;
}

export const isFor = (job: Job, key: string) => job.task === key || Boolean(job.batchedTasks?.includes(key));

export const isLeased = (job: Job) => job.status === 'running' || job.status === 'stopping';

export type JobEnd =
  | { how: 'done'; result: unknown }
  | { how: 'error'; fatal: boolean; message: Message }
  | { how: 'interrupted' }
  | { how: 'lost' };

/** Why an app did not start, and what it printed. */
export interface NoStart {
  cause: Message;
  output: string;
  /** The app lacks something of this machine's, which no change to its code would bring. */
  isOfMachine?: boolean;
}

/**
 * What a person had changed in an agent's worktree. It has become part of a task's work, or is on a ref. What no commit
 * may hold is copied to a folder. So is all that no task takes on a worker, whose `machine` is then named.
 */
export type SavedEdits = { files: string[] } & (
  | { task: string }
  | { ref: string }
  | { folder: string; machine?: string }
);
