// Runs project code, confined as far as this machine can.

import { existsSync } from 'node:fs';
import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { namesOf } from '../../core/rules/state/environment.ts';
import { worktreeAt } from '../git/worktree-list.ts';
import { removeTree } from '../machine/remove-tree.ts';
import { childEnv } from '../processes/child-env.ts';
import { type Lingering, stopOnceDone } from '../processes/lingering.ts';
import { type Process, type ProcessEnd, type ProcessOptions, startProcess } from '../processes/process.ts';
import { inBubblewrap } from './bubblewrap.ts';
import { claimGradleCaches } from './gradle-caches.ts';
import { GEMS, PNPM_STORE } from './places.ts';
import { privateGit } from './private-git.ts';
import { tokenVariables } from './registries.ts';
import { NO_GRANTS, openSandbox, type Sandbox } from './sandbox.ts';
import { inSeatbelt } from './seatbelt.ts';
import { isSandboxOff, whyNoSandbox } from './self-test.ts';
import { allowedVariables } from './variables.ts';
import { linkHome, viewOf } from './view.ts';

export interface Confinement {
  /** Without it, the program has a sandbox to itself, in which nothing of the user's is allowed. */
  sandbox?: Sandbox;
  /** Besides the worktree that `cwd` is in. */
  writable?: string[];
  /** Of what is otherwise hidden. */
  readable?: string[];
  /** What the user's own words name, such as an agent's script. No home, checkout or login is shown for that. */
  visible?: string[];
  /** The user's checkout. It is known without this where `cwd` is in one of its worktrees. */
  repo?: string;
  /** The folders of the project's own programs, the nearest first. */
  tools?: string[];
  /** The names of further variables of the user's that it gets. */
  variables?: string[];
  /** The addresses of servers that it reaches wherever they are. */
  servers?: string[];
  /** It fetches packages, and so gets the tokens of the user's registries. */
  isInstall?: boolean;
  /** It has a sandbox of its own, or can't run in one on macOS, where sandboxes don't nest. */
  skipsSeatbelt?: boolean;
}

type Options = ProcessOptions & Confinement;

/** pnpm 10 reads the first, and later versions the second. */
const STORE_VARIABLES = ['npm_config_store_dir', 'pnpm_config_store_dir'];

/** pnpm can't link across mounts, and would make a store of its own in the project. */
function pnpmStore(argv: string[], folders: string[]): Record<string, string> {
  const isUsed = /\bpnpm\b/.test(argv.join(' ')) || folders.some((dir) => existsSync(join(dir, 'pnpm-lock.yaml')));
  return Object.fromEntries(isUsed ? STORE_VARIABLES.map((name) => [name, PNPM_STORE]) : []);
}

/** The user's own gems are still found. An empty entry stands for Ruby's usual places. */
function gemFolders({ GEM_HOME, GEM_PATH }: Record<string, string>, folders: string[]): Record<string, string> {
  const isUsed = folders.some((dir) => existsSync(join(dir, 'Gemfile')));
  return isUsed
    ? { GEM_HOME: GEMS, GEM_PATH: `${[GEM_HOME, GEM_PATH].filter(Boolean).join(delimiter)}${delimiter}` }
    : {};
}

/** What is added to `endings` is done once the program has ended. */
async function startIn(sandbox: Sandbox, argv: string[], given: Options, endings: (() => Promise<void>)[]) {
  const {
    cwd,
    writable = [],
    readable = [],
    visible = [],
    tools = [],
    variables = [],
    servers = [],
    isInstall = false,
  } = given;
  const { network, access } = sandbox;
  const place = worktreeAt(cwd);
  const top = place?.worktree.path ?? cwd;
  for (const server of servers) await network?.admit(server);
  const names = [...variables, ...namesOf(access.grants, 'variable'), ...(isInstall ? tokenVariables() : [])];
  const users = allowedVariables({ names, isInstall, hasOwnNetwork: network !== null });
  const env = {
    ...pnpmStore(argv, [cwd, top]),
    ...users,
    ...gemFolders(users, [cwd, top]),
    ...(await network?.variables()),
    ...given.env,
  };
  // What the repository has a say in is set inside, since it must not steer the programs that set the sandbox up.
  const own = Object.entries(sandbox.env).filter(([name]) => !(name in (given.env ?? {})) && !names.includes(name));
  const path = [...tools, ...sandbox.tools, childEnv().PATH].join(delimiter);
  const inside = (more: Record<string, string> = {}) => [
    '/usr/bin/env',
    ...[...own, ...Object.entries({ PATH: path, ...more })].map(([name, value]) => `${name}=${value}`),
    ...argv,
  ];
  const options = { ...given, env, isWholeEnv: true };
  const isMac = process.platform === 'darwin';
  if (isSandboxOff() || (isMac && given.skipsSeatbelt)) return startProcess(inside(), options);

  async function madeFolder(prefix: string): Promise<string> {
    const made = await mkdtemp(prefix);
    endings.push(() => removeTree(made));
    return made;
  }
  let folder: Promise<string> | undefined;
  const scratch = () => (folder ??= madeFolder(join(tmpdir(), 'zeus-sandbox-')));
  const shown = { writable: [top, ...writable], readable, visible, repo: given.repo ?? place?.repo, isInstall };
  const mounts = await viewOf(sandbox, shown, scratch);
  const isConfined = (await whyNoSandbox()) === null;
  if (isMac || !isConfined) {
    // Java goes by the account's home, where Gradle would find the user's daemons or be unable to list its own.
    const daemons = `"-Dorg.gradle.daemon.registry.base=${join(await scratch(), 'gradle')}"`;
    const GRADLE_OPTS = `${Object.fromEntries(own).GRADLE_OPTS ?? env.GRADLE_OPTS ?? ''} ${daemons}`.trim();
    const program = inside({ HOME: await linkHome(await scratch(), mounts), TMPDIR: tmpdir(), GRADLE_OPTS });
    return startProcess(isConfined ? await inSeatbelt(program, mounts) : program, options);
  }
  if (place) mounts.push(...(await privateGit(place.repo, place.worktree, await madeFolder(`${top}.git-`))));
  const gradle = network && (await claimGradleCaches(argv, cwd));
  if (gradle) endings.push(gradle.release);
  const wrapped = inBubblewrap(inside(gradle?.env), cwd, [...mounts, ...(gradle?.mounts ?? [])], given.user);
  return startProcess(network?.entering(wrapped) ?? wrapped, { ...options, user: undefined, isWrapped: true });
}

export async function startConfined(argv: string[], given: Options): Promise<Process> {
  const sandbox = given.sandbox ?? (await openSandbox(NO_GRANTS));
  const endings: (() => Promise<void>)[] = [];
  async function discard(): Promise<void> {
    if (!given.sandbox) sandbox.network?.close();
    await Promise.allSettled(endings.map((end) => end()));
  }
  try {
    const child = await startIn(sandbox, argv, given, endings);
    const ended = child.ended.finally(discard);
    return { ...child, ended, stop: () => child.stop().then(() => ended) };
  } catch (error) {
    await discard();
    throw error;
  }
}

/** As `runProcess`, and with `lingering` as `stopOnceDone`. */
export async function runConfined(argv: string[], options: Options & { lingering?: Lingering }): Promise<ProcessEnd> {
  const child = await startConfined(argv, { input: '', ...options });
  const end = await (options.lingering ? stopOnceDone(child, options.lingering) : child.ended);
  options.signal?.throwIfAborted();
  return end;
}
