// Types a README's commands in a fresh clone, until one of them serves the app.

import { existsSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { say } from '../../core/messages/index.ts';
import type { NoStart } from '../../core/rules/jobs.ts';
import type { Settings } from '../../core/rules/settings.ts';
import { PORT_TAKEN } from '../../system/processes/ports.ts';
import { shell } from '../../system/processes/process.ts';
import { quoted } from '../../system/processes/quoted.ts';
import { runConfined } from '../../system/sandbox/confined.ts';
import type { Sandbox } from '../../system/sandbox/sandbox.ts';
import type { Env } from '../checks/environment/services/addresses.ts';
import { wordsOf } from '../checks/scripts/shell.ts';
import { backendEnv } from '../checks/stacks/backend-address.ts';
import { startApp } from './app-server.ts';
import { frontPageFault } from './front-page.ts';
import type { ReadmeCommand } from './readme.ts';

export interface Clone {
  root: string;
  /** What it was cloned from. */
  repo?: string;
  /** Its variables are the addresses of a throwaway database, where the app needs one. */
  sandbox: Sandbox;
  wantsPage: boolean;
  limits: Settings['limits'];
  signal: AbortSignal;
}

/** The commands that worked, as they are typed one after another in one shell. */
export type Followed = { commands: string[] } | NoStart;

interface Shell {
  folder: string;
  /** The lines that bring a new shell to this one's folder and variables. */
  state: string[];
  typed: string[];
  env: Env;
  failure: NoStart;
}

/** Pip is kept from the user's own Python, and npx does not wait for a yes. */
const READER_ENV = { PIP_REQUIRE_VIRTUALENV: '1', npm_config_yes: 'true', HUSKY: '0' };

/** The port is Zeus's, and so is the database: a README's own address could be that of the user's. */
const withoutOwn = (command: string) =>
  command.replace(/(?<=^|\s)(PORT|DATABASE_URL(?==["']?postgres)|SPRING_DATASOURCE_\w+|PG[A-Z]+)=/g, 'README_$1=');

/** A new terminal begins at the top again. A folder that the clone lacks is the clone itself. */
function folderFor({ root }: Clone, folder: string, command: string): string {
  const wanted = wordsOf(command)[1] ?? '.';
  const found = [join(root, folder), root].map((from) => relative(root, resolve(from, wanted)));
  return found.find((path) => !path.startsWith('..') && existsSync(join(root, path))) ?? folder;
}

async function follow(clone: Clone, [next, ...rest]: ReadmeCommand[], at: Shell): Promise<Followed> {
  if (!next) return at.failure;
  const [{ root: cwd, repo, sandbox, limits, signal }, { kind, command }, { state, typed, env }] = [clone, next, at];
  const onward = (changes: Partial<Shell>) => follow(clone, rest, { ...at, typed: [...typed, command], ...changes });
  if (kind === 'cd') {
    const folder = folderFor(clone, at.folder, command);
    const lines = folder === at.folder ? [] : [`cd ${quoted(relative(join(cwd, at.folder), join(cwd, folder)))}`];
    return onward({ folder, state: [...state, ...lines], typed: [...typed, ...lines] });
  }
  // `sh` may not know `source`.
  const line = withoutOwn(command).replace(/^source /, '. ');
  if (kind === 'state') return onward({ state: [...state, line] });
  // Last, since a `.env` that the README has the reader source may name another database.
  const database = Object.entries(sandbox.env).map(([name, value]) => `export ${name}=${quoted(value)}`);
  const script = [...state, ...database, line].join(' && ');
  const failed = (output: string): NoStart => ({
    cause: say.check.failed({ command }),
    output: stripVTControlCharacters(output),
    isOfMachine: PORT_TAKEN.test(output),
  });
  if (kind === 'setup') {
    const options = { cwd, repo, sandbox, env, signal, isInstall: true, timeoutMs: limits.checkMs };
    const { ok, output } = await runConfined(shell(script), options);
    return ok ? onward({}) : failed(output);
  }

  const started = await startApp(script, {
    cwd,
    repo,
    sandbox,
    env,
    signal,
    waitMs: limits.appStartMs,
    lifetimeMs: limits.testRunMs,
  });
  if (!started.app) return started.hasSucceeded ? onward({}) : failed(started.output);
  try {
    const cause = await frontPageFault(started.outsideUrl, clone.wantsPage, limits.appStartMs);
    if (!cause) return { commands: [...typed, command] };
    const failure = { cause, output: started.app.output() };
    // This server may be the backend of a frontend that is still to come.
    return await onward({
      failure,
      typed: [...typed, `{ ${command} & }`],
      env: { ...env, ...backendEnv(started.url) },
    });
  } finally {
    await started.app.stop();
  }
}

export const followReadme = (clone: Clone, commands: ReadmeCommand[]) =>
  follow(clone, commands, {
    ...{ folder: '', state: [], typed: [], env: READER_ENV },
    failure: { cause: say.check.readmeStartsNothing, output: '' },
  });
