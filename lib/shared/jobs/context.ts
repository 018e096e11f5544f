import { mkdir, mkdtemp } from 'node:fs/promises';
import { join } from 'node:path';
import type { RunEvent } from '../../core/rules/events.ts';
import type { Progress } from '../../core/rules/jobs.ts';
import type { KindRules, KindTypes, RunWithRules } from '../../core/rules/kind-rules.ts';
import type { LessonQuery } from '../../core/rules/lessons.ts';
import { taskOf } from '../../core/rules/run.ts';
import type { Signal } from '../../core/rules/signals.ts';
import type { Doing } from '../../core/rules/state/job.ts';
import type { Run } from '../../core/rules/state/run.ts';
import { hasEnded } from '../../core/rules/state/statuses.ts';
import type { Task } from '../../core/rules/state/task.ts';
import { workOf } from '../../core/rules/task.ts';
import type { AppContext } from '../../project/apps/with-app.ts';
import { type CheckContext, checkContextOf } from '../../project/checks/run-check.ts';
import type { Custody } from '../../system/git/copies/custody.ts';
import { workRef } from '../../system/git/refs.ts';
import type { Worktree } from '../../system/git/worktree-list.ts';
import { type Pool, withWorktree } from '../../system/git/worktrees.ts';
import { removeTree } from '../../system/machine/remove-tree.ts';
import type { Errand } from '../api/errand.ts';

/** What a job gets. Any job may be run twice, so each looks first at what is already done. */
export interface JobContext<T extends KindTypes = KindTypes> {
  rules: KindRules;
  /** This machine's data folder. */
  home: string;
  /** Whether the run's folder is on this machine. */
  isHome: boolean;
  /** Whether other machines may work on the run. */
  isShared: boolean;
  agentsElsewhere(): Promise<string[]>;
  artifacts: {
    read(name: string): Promise<Buffer>;
    find(name: string): Promise<Buffer | null>;
    save(name: string, mediaType: string, bytes: Buffer): Promise<void>;
  };
  lessons: {
    /** The name under which a repository's lessons are kept. */
    repositoryOf(repo: string, commit: string): Promise<string>;
    choose(subject: Omit<LessonQuery, 'repository'>): Promise<string[]>;
  };
  /** Other runs, for a job at home that has one as a step of its own. */
  runs: {
    /** Returns its id. With a key that came before, that of the earlier run. */
    start(request: { kind: string }, errand: Errand, key: string): Promise<string>;
    /** What a kind asks of a run that is a step. `paths` are the fields that name a file or an address. */
    asStep(kind: string): { paths?: string[]; fixed?: object };
    get(id: string): Promise<Run>;
    withRules(run: Run): RunWithRules;
    /** Its evidence and risks, as those of a task that merges its work. */
    evidenceOf(run: Run): Task['evidence'];
    /** A signal that does not apply is dropped. */
    request(id: string, signal: Signal): Promise<void>;
  };
  /** Names this claim of the job, for a signal. */
  lease: { job: string; lease: number };
  /** Tells the job's own run of something that must be on record before the job goes on. */
  send<Name extends keyof T['signals'] & string>(name: Name, payload: T['signals'][Name]): Promise<Run<T['state']>>;
  /** The run as it was when the job was claimed. On another machine than its own, `dir` is a mirror. */
  run: Run<T['state']>;
  taskKey: string | null;
  batchedTasks: string[];
  pool: Pool;
  /** Aborted on a pause, a shutdown or a lost lease. The job saves its work and throws. */
  signal: AbortSignal;
  emit(event: RunEvent): void;
  report(progress: Partial<Progress>): void;
  /** What it is running now, for the user to see. */
  announce(doing: Doing | null): void;
  custody: Custody;
}

/** As much as running the project's checks takes. */
export type Checking = Pick<
  JobContext,
  'run' | 'rules' | 'pool' | 'artifacts' | 'taskKey' | 'signal' | 'emit' | 'report' | 'announce'
>;

export const ownTask = ({ run, taskKey }: JobContext): Task => taskOf(run, taskKey ?? '');

export const ownWorkRef = (context: JobContext) => workRef(context.run, workOf(ownTask(context)));

/** A worktree for the job's task: where its conversation began if that is free, and never where another's did. */
export function withTaskWorktree<T>(
  context: JobContext,
  commit: string,
  use: (worktree: Worktree) => Promise<T>,
): Promise<T> {
  const placesOf = ({ attempt: { session }, turn: { guest }, takeover }: Task) =>
    [(takeover ? takeover.dir : guest?.cwd) ?? [], session?.cwd ?? []].flat();
  const reserved = context.run.tasks
    .filter((task) => !hasEnded(task) && (task.stage !== 'land' || task.takeover))
    .flatMap(placesOf);
  return withWorktree(context.pool, 'agent', commit, use, {
    own: placesOf(ownTask(context))[0],
    reserved,
    onEdits: (edits) => context.report({ edits }),
  });
}

/** A path that the request named is one of the run's home. Another machine uses its own Chromium. */
export const namedChromium = ({ isHome, run }: JobContext) => (isHome ? run.settings.chromium : undefined);

export function checkContext({ run, rules, taskKey, signal, emit, report, announce }: Checking): CheckContext {
  const usual = checkContextOf({ run, rules }, signal);
  return {
    ...usual,
    access: { ...usual.access, onRefused: (grant) => report({ refused: [grant] }) },
    onDoing: announce,
    onProgress: () => report({ advanced: true }),
    onResult: ({ command, ok, output }) => emit({ type: 'check', task: taskKey, command, ok, output }),
  };
}

/** The app is needed for one run of the specs against it, and stays for another against the stand-in and for a visit. */
export const appContext = (context: JobContext): AppContext => ({
  run: context.run,
  rules: context.rules,
  pool: context.pool,
  checks: checkContext(context),
  lifetimeMs: 3 * context.run.settings.limits.testRunMs,
  onServer: (command, port) => context.emit({ type: 'server', command, port }),
});

/** A folder outside the project. What a kill leaves behind goes when the run's worktrees do. */
export async function withScratch<T>({ pool }: JobContext, use: (folder: string) => Promise<T>): Promise<T> {
  await mkdir(pool.folder, { recursive: true, mode: 0o700 });
  const folder = await mkdtemp(join(pool.folder, 'scratch-'));
  try {
    return await use(folder);
  } finally {
    await removeTree(folder);
  }
}
