import { join } from 'node:path';
import { english, say } from '../../core/messages/index.ts';
import type { Message } from '../../core/messages/message.ts';
import { Fault } from '../../core/messages/problem.ts';
import type { NoStart } from '../../core/rules/jobs.ts';
import type { RunWithRules } from '../../core/rules/kind-rules.ts';
import type { Worktree } from '../../system/git/worktree-list.ts';
import { type Pool, projectIn, type WorktreeKind, withWorktree } from '../../system/git/worktrees.ts';
import { isTaken } from '../../system/processes/ports.ts';
import { setUp } from '../checks/checks.ts';
import { type Env, POSTGRES_HINT, withPostgresIf } from '../checks/postgres.ts';
import { type CheckContext, runCheck } from '../checks/run-check.ts';
import { backendEnv, namedBackendPort } from '../checks/stacks/backend-address.ts';
import type { PlacedPart, Stack } from '../checks/stacks/detect.ts';
import { startApp } from './app-server.ts';
import { serveFolder } from './static-site.ts';

/** The app outlives the limits of all that follows its start, so that a time-out is never taken for a crash. */
const APP_MARGIN_MS = 60_000;

export interface AppContext extends RunWithRules {
  pool: Pool;
  worktrees?: WorktreeKind;
  checks: CheckContext;
  /** How long the app is needed once it is up. */
  lifetimeMs: number;
  onServer(command: string, port: number): void;
}

export interface App {
  url: string;
  cwd: string;
  /** The end of what each of its servers has printed. */
  output(length?: number): string;
  /** Settles when one of them ends. */
  exited: Promise<unknown>;
}

class StartFailed extends Fault {
  readonly output: string;
  readonly isOfMachine: boolean;

  constructor(cause: Message, output = '', isOfMachine = false) {
    super(cause);
    this.output = output;
    this.isOfMachine = isOfMachine;
  }
}

const BACKEND_ADVICE = 'Have it take the address from BACKEND_URL.';

/** What is up so far. */
interface Setting {
  cwd: string;
  env: Env;
  /** Migrations never touch a database that may be the user's. */
  migrates: boolean;
  /** The builds and migrations that have been run. */
  done: Set<string>;
  url: string | null;
  logs: App['output'][];
  ends: Promise<unknown>[];
}

/** Builds and starts each part in turn, and stops them in the opposite order once `use` is done. */
async function withParts<T>(
  context: AppContext,
  [part, ...rest]: PlacedPart[],
  setting: Setting,
  use: (app: App) => Promise<T>,
): Promise<T> {
  const { cwd, env, url, logs, ends, migrates, done } = setting;
  if (!part) {
    if (!url) throw new StartFailed(say.check.nothingToStart);
    return use({
      url,
      cwd,
      exited: Promise.race(ends),
      output: (length) => logs.map((log) => log(length)).join('\n\n'),
    });
  }
  for (const command of [part.build, migrates && part.migrate]) {
    if (!command || done.has(command)) continue;
    const step = await runCheck(cwd, { name: 'build', command, provesLittle: true }, { ...context.checks, env });
    if (!step.ok) throw new StartFailed(say.check.failed({ command }), step.output);
    done.add(command);
  }
  if (!part.start) return withParts(context, rest, setting, use);
  if (part.site)
    return serveFolder(join(cwd, part.folder, part.site), (site) =>
      withParts(context, rest, { ...setting, url: site }, use),
    );

  const frontend = rest.find(({ start }) => start);
  const port = (frontend && (await namedBackendPort(join(cwd, frontend.folder)))) ?? undefined;
  if (port && (await isTaken(port))) throw new StartFailed(say.check.backendPortTaken({ port }), BACKEND_ADVICE, true);
  const { appStartMs, checkMs } = context.run.settings.limits;
  const lifetimeMs = Math.min(checkMs + appStartMs + context.lifetimeMs + APP_MARGIN_MS, 2 ** 31 - 1 - appStartMs);
  context.checks.onDoing({ what: 'start', command: part.start });
  const started = await startApp(part.start, {
    cwd,
    env,
    port,
    lifetimeMs,
    signal: context.checks.signal,
    waitMs: appStartMs,
  });
  context.checks.onDoing(null);
  if (!started.app) throw new StartFailed(started.cause, started.output);
  try {
    if (port && started.port !== port)
      throw new StartFailed(say.check.backendElsewhere({ port, actual: started.port }), BACKEND_ADVICE);
    context.onServer(part.start, started.port);
    let end = '';
    const ended = started.app.ended.then(
      ({ how }) => (end = `\n(It ${english(how)}.)`),
      () => {},
    );
    const log = (length = 0) => `$ ${part.start}\n${started.app.output().slice(-length)}${end}`;
    const next = {
      ...setting,
      url: started.url,
      env: { ...env, ...backendEnv(started.url) },
      logs: [...logs, log],
      ends: [...setting.ends, ended],
    };
    return await withParts(context, rest, next, use);
  } finally {
    await started.app.stop();
  }
}

/** Starts the app, and stops it once `use` is done. `otherwise` gets why it did not start. */
export type Start = <T>(use: (app: App) => Promise<T>, otherwise: (noStart: NoStart) => T) => Promise<T>;

/** A worktree whose dependencies are installed, and the commands that have been run there. */
export interface Installed {
  worktree: Worktree;
  stack: Stack;
  ran?: string[];
}

/** `work` may start the app any number of times. It is built once, and keeps its files and its database in between. */
export function withStarter<R>(
  context: AppContext,
  { worktree, stack, ran }: Installed,
  work: (start: Start) => Promise<R>,
): Promise<R> {
  const { rules, pool } = context;
  return withPostgresIf(stack.needsPostgres, context.checks, (database) => {
    const migrates = database !== null || (rules.folder === 'created' && !stack.needsPostgres);
    // The checks had a database of their own.
    const done = new Set(ran?.filter((command) => stack.parts.some(({ build }) => build === command)));
    const setting = {
      cwd: projectIn(worktree, pool),
      env: database ?? {},
      migrates,
      done,
      url: null,
      logs: [],
      ends: [],
    };
    const lack = stack.needsPostgres && !database ? `\n\nIt got no database. ${english(POSTGRES_HINT)}` : '';
    return work((use, otherwise) =>
      withParts(context, stack.parts, setting, use).catch((error) => {
        if (!(error instanceof StartFailed)) throw error;
        const isOfMachine = error.isOfMachine || Boolean(lack);
        return otherwise({ cause: error.said, output: (error.output + lack).trim(), isOfMachine });
      }),
    );
  });
}

/** As `withStarter`, but from a commit, which is installed as a fresh clone would be. */
export function withStarterAt<R>(context: AppContext, commit: string, work: (start: Start) => Promise<R>): Promise<R> {
  return withWorktree(context.pool, context.worktrees ?? 'clean', commit, async (worktree) => {
    const { stack, installed } = await setUp(worktree, context.checks);
    if (stack && installed?.ok !== false) return withStarter(context, { worktree, stack }, work);
    const cause = say.check.failed({ command: installed?.command ?? '' });
    return work(async (_, otherwise) => otherwise({ cause, output: installed?.output ?? '' }));
  });
}

/** Installs, builds and starts the app from a commit, once. */
export const withApp = <T>(
  context: AppContext,
  commit: string,
  use: (app: App) => Promise<T>,
  otherwise: (noStart: NoStart) => T,
) => withStarterAt(context, commit, (start) => start(use, otherwise));
