import { join } from 'node:path';
import { english, say } from '../../core/messages/index.ts';
import type { Message } from '../../core/messages/message.ts';
import { Fault } from '../../core/messages/problem.ts';
import type { NoStart } from '../../core/rules/jobs.ts';
import type { RunWithRules } from '../../core/rules/kind-rules.ts';
import type { Worktree } from '../../system/git/worktree-list.ts';
import { type Pool, projectIn, type WorktreeKind, withWorktree } from '../../system/git/worktrees.ts';
import { isTaken } from '../../system/processes/ports.ts';
import type { Sandbox } from '../../system/sandbox/sandbox.ts';
import { setUp } from '../checks/checks.ts';
import { missingServices } from '../checks/environment/causes.ts';
import { withEnvironment } from '../checks/environment/enter.ts';
import { missedIn } from '../checks/environment/missed.ts';
import { runSetup } from '../checks/environment/run-setup.ts';
import type { Env } from '../checks/environment/services/addresses.ts';
import { type CheckContext, runCheck } from '../checks/run-check.ts';
import { backendEnv, namedBackendPort } from '../checks/stacks/backend-address.ts';
import type { PlacedPart, Stack } from '../checks/stacks/detect.ts';
import { byName, type Serving, startApp } from './app-server.ts';
import { serveFolder } from './static-site.ts';

/** The app outlives the limits of all that follows its start, so that a time-out is never taken for a crash. */
const APP_MARGIN_MS = 60_000;

export interface AppContext extends RunWithRules {
  pool: Pool;
  worktrees?: WorktreeKind;
  checks: CheckContext;
  /** The command that gives it data. */
  seed?: string;
  /** How long the app is needed once it is up. */
  lifetimeMs: number;
  onServer(command: string, port: number): void;
}

type Address = Pick<Serving, 'url' | 'outsideUrl' | 'publish'>;

export interface App extends Address {
  /** A browser that is to open `url` runs in it. */
  sandbox: Sandbox;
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
  sandbox: Sandbox;
  env: Env;
  /** Migrations never touch a database that may be the user's. */
  migrates: boolean;
  /** The builds and migrations that have been run. */
  done: Set<string>;
  /** Of each server. The last is what users open. */
  addresses: Address[];
  logs: App['output'][];
  ends: Promise<unknown>[];
}

/** A seed that names `APP_URL` talks to the running app. Any other runs before the first server starts. */
async function seedIfDue(
  { seed, checks }: AppContext,
  { cwd, sandbox, env, done }: Setting,
  url?: string,
): Promise<void> {
  if (!seed || done.has(seed) || seed.includes('APP_URL') !== Boolean(url)) return;
  const own = { ...checks, sandbox, env: url ? { ...env, APP_URL: url } : env };
  const step = await runCheck(cwd, { name: 'build', command: seed, provesLittle: true }, own);
  if (!step.ok) throw new StartFailed(say.pages.seedFails({ command: seed }), step.output);
  done.add(seed);
}

/** Builds and starts each part in turn, and stops them in the opposite order once `use` is done. */
async function withParts<T>(
  context: AppContext,
  [part, ...rest]: PlacedPart[],
  setting: Setting,
  use: (app: App) => Promise<T>,
): Promise<T> {
  const { cwd, sandbox, env, addresses, logs, ends, migrates, done } = setting;
  if (!part) {
    const main = addresses.at(-1);
    if (!main) throw new StartFailed(say.check.nothingToStart);
    await seedIfDue(context, setting, byName(main.url));
    return use({
      ...{ cwd, sandbox, url: byName(main.url), outsideUrl: main.outsideUrl },
      publish: async () => (await Promise.all(addresses.map(({ publish }) => publish()))).at(-1) ?? main.url,
      exited: Promise.race(ends),
      output: (length) => logs.map((log) => log(length)).join('\n\n'),
    });
  }
  for (const command of [part.build, migrates && part.migrate]) {
    if (!command || done.has(command)) continue;
    const step = await runCheck(
      cwd,
      { name: 'build', command, provesLittle: true },
      { ...context.checks, sandbox, env },
    );
    if (!step.ok) throw new StartFailed(say.check.failed({ command }), step.output);
    done.add(command);
  }
  if (!part.start) return withParts(context, rest, setting, use);
  await seedIfDue(context, setting);
  if (part.site)
    return serveFolder(join(cwd, part.folder, part.site), async (url) => {
      await sandbox.network?.admit(url);
      const site = { url, outsideUrl: url, publish: async () => byName(url) };
      return withParts(context, rest, { ...setting, addresses: [...addresses, site] }, use);
    });

  const frontend = rest.find(({ start }) => start);
  const port = (frontend && (await namedBackendPort(join(cwd, frontend.folder)))) ?? undefined;
  if (port && !sandbox.network && (await isTaken(port)))
    throw new StartFailed(say.check.backendPortTaken({ port }), BACKEND_ADVICE, true);
  const { appStartMs, checkMs } = context.run.settings.limits;
  const lifetimeMs = Math.min(checkMs + appStartMs + context.lifetimeMs + APP_MARGIN_MS, 2 ** 31 - 1 - appStartMs);
  context.checks.onDoing({ what: 'start', command: part.start });
  const started = await startApp(part.start, {
    cwd,
    sandbox,
    env,
    port,
    lifetimeMs,
    signal: context.checks.signal,
    waitMs: appStartMs,
  });
  context.checks.onDoing(null);
  if (!started.app) {
    for (const grant of await missedIn(started.output, sandbox)) sandbox.access.onRefused?.(grant);
    throw new StartFailed(started.cause, started.output);
  }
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
      addresses: [...addresses, started],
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
  const [cwd, environment] = [
    projectIn(worktree, pool),
    { ...stack.environment, services: stack.environment.appServices },
  ];
  return withEnvironment(environment, 'app', context.checks, async (entered) => {
    const { sandbox, services } = entered;
    await runSetup(cwd, environment, 'round', entered, context.checks);
    const isSetUp = environment.setup.some(({ when }) => when === 'round');
    const hasOwnDatabase = services.some(
      ({ kind, isAddressed }) => isAddressed || (kind !== 'redis' && sandbox.network && !isSetUp),
    );
    const migrates = hasOwnDatabase || (rules.folder === 'created' && !stack.needsPostgres);
    // The checks had a database of their own.
    const done = new Set(ran?.filter((command) => stack.parts.some(({ build }) => build === command)));
    const setting = { cwd, sandbox, env: {}, migrates, done, addresses: [], logs: [], ends: [] };
    const lack = (await missingServices(environment)).map((sentence) => `\n\n${english(sentence)}`).join('');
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
