import { join } from 'node:path';
import { setUp } from '../checks/checks.ts';
import { type Env, POSTGRES_HINT, withPostgresIf } from '../checks/postgres.ts';
import { type CheckContext, runCheck } from '../checks/run-check.ts';
import { backendEnv, namedBackendPort } from '../checks/stacks/backend-address.ts';
import type { PlacedPart } from '../checks/stacks/detect.ts';
import { type Pool, projectIn, type WorktreeKind, withWorktree } from '../git/worktrees.ts';
import { english, say } from '../messages/index.ts';
import type { Message } from '../messages/message.ts';
import { Fault } from '../messages/problem.ts';
import { isTaken } from '../processes/ports.ts';
import type { NoStart } from '../rules/jobs.ts';
import type { Governed } from '../rules/workflow.ts';
import { startApp } from './app-server.ts';
import { serveFolder } from './static-site.ts';

/** The app outlives the limits of all that follows its start, so that a time-out is never taken for a crash. */
const APP_MARGIN_MS = 60_000;

export interface AppContext extends Governed {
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

  constructor(cause: Message, output = '') {
    super(cause);
    this.output = output;
  }
}

const BACKEND_ADVICE = 'Have it take the address from BACKEND_URL.';

/** What is up so far. */
interface Setting {
  cwd: string;
  env: Env;
  /** Migrations never touch a database that may be the user's. */
  migrates: boolean;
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
  const { cwd, env, url, logs, ends, migrates } = setting;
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
    const step =
      command && (await runCheck(cwd, { name: 'build', command, provesLittle: true }, { ...context.checks, env }));
    if (step && !step.ok) throw new StartFailed(say.check.failed({ command }), step.output);
  }
  if (!part.start) return withParts(context, rest, setting, use);
  if (part.site)
    return serveFolder(join(cwd, part.folder, part.site), (site) =>
      withParts(context, rest, { ...setting, url: site }, use),
    );

  const frontend = rest.find(({ start }) => start);
  const port = (frontend && (await namedBackendPort(join(cwd, frontend.folder)))) ?? undefined;
  const unreachable = (cause: Message) => new StartFailed(cause, BACKEND_ADVICE);
  if (port && (await isTaken(port))) throw unreachable(say.check.backendPortTaken({ port }));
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
    if (port && started.port !== port) throw unreachable(say.check.backendElsewhere({ port, actual: started.port }));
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

/** Installs, builds and starts the app from a commit, as a fresh clone would. `otherwise` gets why it did not start. */
export function withApp<T>(
  context: AppContext,
  commit: string,
  use: (app: App) => Promise<T>,
  otherwise: (noStart: NoStart) => T,
): Promise<T> {
  const { workflow, pool, worktrees = 'clean' } = context;
  return withWorktree(pool, worktrees, commit, async (worktree) => {
    const { stack, installed } = await setUp(worktree, context.checks);
    if (!stack || installed?.ok === false)
      return otherwise({
        cause: say.check.failed({ command: installed?.command ?? '' }),
        output: installed?.output ?? '',
      });
    return withPostgresIf(stack.needsPostgres, context.checks, (database) => {
      const migrates = database !== null || (workflow.makesProject && !stack.needsPostgres);
      const setting = { cwd: projectIn(worktree, pool), env: database ?? {}, migrates, url: null, logs: [], ends: [] };
      return withParts(context, stack.parts, setting, use).catch((error) => {
        if (!(error instanceof StartFailed)) throw error;
        const lack = stack.needsPostgres && !database ? `\n\nIt got no database. ${english(POSTGRES_HINT)}` : '';
        return otherwise({ cause: error.said, output: (error.output + lack).trim() });
      });
    });
  });
}
