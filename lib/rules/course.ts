import type { Message } from '../messages/message.ts';
import type { Draft } from './draft.ts';
import type { JobKind, JobResults, OwnSignals } from './jobs.ts';
import type { Run } from './state/run.ts';
import type { Task } from './state/task.ts';

/** The pure part of a kind of run: what comes next. Scheduling, attempts, landing and decisions are the engine's. */
export interface Course {
  /** Zeus makes the project, in a folder of its own. Otherwise the run is a guest in the user's repository. */
  makesProject: boolean;
  /** The plan is Zeus's: it is reviewed, and made again when a task can't go on. */
  ownsPlan: boolean;
  /** The run starts the project's app, so the `build` script is one of its checks. */
  startsApp: boolean;

  /** Any number of such runs work in one folder at once. They write no files there, and can't be taken up from it. */
  sharesFolder?: boolean;

  /** Moves the run on. Called whenever it has no job, and no task that can move without it; does nothing while it waits. */
  next(draft: Draft): void;
  /** For work that can't wait until the run is at rest. Called after every signal, and again whenever anything has moved. */
  meanwhile?(draft: Draft): void;
  /** The next moment at which time alone gives that something to do. */
  wakeAt?(draft: Draft): number;
  /** Take the results of the jobs that it adds. */
  done: { [K in JobKind]?: (draft: Draft, value: JobResults[K]) => void };
  /** Deal with such a job that failed for good. Any other halts the run. */
  failed: { [K in JobKind]?: (draft: Draft, cause: Message) => void };
  signals?: { [T in keyof OwnSignals]?: (draft: Draft, signal: OwnSignals[T]) => void };
  /** Whether a task may change a path of the project. Other changes are left out of its work. */
  mayChange(run: Run, task: Task, path: string): boolean;

  /** Still in its implementation phase, but too late for a task to be retried. */
  isPastTasks?(run: Run): boolean;
  /** For a kind whose end is the user's word. It needs no task to succeed, and is applied only once accepted. */
  isAccepted?(run: Run): boolean;
  /** Whether the branch has something that the user wants, although none of their tasks has landed. */
  hasOwnWork?(run: Run): boolean;
  /** It has left the code as it was, and rightly so. No test has to pass then. */
  hasNothingToTest?(run: Run): boolean;
  /** What stands between it and SUCCESS, beyond its tasks and tests. */
  shortfalls?(run: Run): Message[];
  /** Landed commits that the run has since gone back on. */
  undoneCommits?(run: Run): string[];
  applied?(draft: Draft, outcome: JobResults['apply']): void;
}

/** A run with the course of its kind. */
export interface Governed {
  run: Run;
  course: Course;
}
