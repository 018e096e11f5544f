// What a kind of run tells the engine, and what its rules are given in turn.
import type { Message } from '../messages/message.ts';
import type { RunEvent } from './events.ts';
import type { JobResults } from './jobs.ts';
import type { Run } from './state/run.ts';
import type { Phase, Result } from './state/statuses.ts';
import type { Task } from './state/task.ts';

/** The types that a kind of run adds to the engine's. Jobs, events and signals are listed by name. */
export interface KindTypes {
  state: unknown;
  /** What each job reports back. */
  jobs: Record<string, unknown>;
  events: Record<string, object>;
  signals: Record<string, unknown>;
  decisions: string;
}

/** An empty list of jobs, events or signals. */
export type None = Record<never, never>;

/** The results of the engine's jobs and of a kind's. A kind may report more than the engine's `prepare` does. */
export type ResultsOf<T extends KindTypes> = JobResults & T['jobs'];

export interface RunWithRules<T extends KindTypes = KindTypes> {
  run: Run<T['state']>;
  rules: KindRules;
}

/** A private copy of a run that the rules edit, and the events that they record on the way. */
export interface Draft<T extends KindTypes = KindTypes> extends RunWithRules<T> {
  now: number;
  events: RunEvent[];
  /** Texts that are too large for the state. They are stored with it. */
  artifacts: { name: string; text: string }[];
}

export interface PhaseRules<T extends KindTypes = KindTypes> {
  title: Message;
  /** Moves the run on. It is called whenever the run has no job, and no task that can move without it. */
  next(draft: Draft<T>): void;
}

/** What a kind adds to the result, beyond its tasks and tests. */
export interface Assessment {
  /** Set by a kind whose end is the user's word. Such a run needs no task, and is applied only once accepted. */
  isAccepted?: boolean;
  /** The branch has something that the user wants, even if none of their tasks has landed. */
  hasOwnWork?: boolean;
  /** The run has left the code as it was, and rightly so. No test has to pass then. */
  hasNothingToTest?: boolean;
  shortfalls?: Message[];
  /** The whole result, from a kind whose purpose is not to land work. */
  verdict?: { result: Result; shortfalls: Message[] };
  /** In place of the usual sentence about a result. */
  headlines?: Partial<Record<Result, Message>>;
  /** What that sentence would leave a reader to believe wrongly. */
  caution?: Message;
  /** Landed commits that the run has since gone back on. */
  undoneCommits?: string[];
}

/** The pure part of a kind of run: what comes next. Scheduling, attempts, landing and decisions are the engine's. */
export interface KindRules<T extends KindTypes = KindTypes> {
  /**
   * `created`: Zeus makes the project, in a folder of its own. `exclusive`: the run is the only one in the user's
   * repository. `shared`: any number work there at once, write no files there, and can't be taken up from it.
   */
  folder: 'created' | 'exclusive' | 'shared';
  /** The run starts the project's app, so the `build` script is one of its checks. */
  startsApp: boolean;
  /** In their order. */
  phases: { [P in Phase]?: PhaseRules<T> };
  /** Set where the plan is Zeus's. Such a plan is reviewed, can be amended, and is made again if a task can't go on. */
  ownPlan?: { timesRemade(run: Run<T['state']>): number };
  /** For work that can't wait until the run is at rest. `wakeAt` is when time alone next gives it something to do. */
  background?: { next(draft: Draft<T>): void; wakeAt(draft: Draft<T>): number };
  /** What follows each job that the kind adds. */
  done: { [K in keyof ResultsOf<T>]?: (draft: Draft<T>, value: ResultsOf<T>[K]) => void };
  /** What follows such a job if it fails for good. A job that is not listed halts the run. */
  failed: { [K in keyof ResultsOf<T>]?: (draft: Draft<T>, cause: Message) => void };
  signals?: { [N in keyof T['signals']]: (draft: Draft<T>, payload: T['signals'][N]) => void };
  /** Whether a task may change a path of the project. Other changes are left out of its work. */
  mayChange(run: Run<T['state']>, task: Task, path: string): boolean;
  /** Whether a task that has ended can still be retried. By default it can until the implementation phase ends. */
  mayRetry?(run: Run<T['state']>): boolean;
  assess?(run: Run<T['state']>): Assessment;
  applied?(draft: Draft<T>, outcome: JobResults['apply']): void;
}

export const assessmentOf = ({ run, rules }: RunWithRules): Assessment => rules.assess?.(run) ?? {};

export const phasesOf = ({ phases }: KindRules) => Object.entries(phases) as [Phase, PhaseRules][];
