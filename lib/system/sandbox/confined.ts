// Runs project code: without provider keys and, where there is bubblewrap, in a sandbox.
import { existsSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { worktreeAt } from '../git/worktree-list.ts';
import { isInside } from '../machine/inside.ts';
import { dataFolder, PACKAGE_ROOT } from '../machine/installation.ts';
import { providerKeys } from '../processes/child-env.ts';
import { type Process, type ProcessEnd, type ProcessOptions, startProcess } from '../processes/process.ts';
import { type Mount, whyNoSandbox, wrap } from './bubblewrap.ts';
import { credentialPaths, HOMES, ownPaths, PNPM_STORE, TEMP_FOLDERS, writableFolders } from './places.ts';
import { privateGit } from './private-git.ts';

export interface Confinement {
  /** Besides the worktree that `cwd` is in. */
  writable?: string[];
  /** Of what is otherwise hidden. */
  readable?: string[];
  /** The user's checkout, which stays read-only. It is known without this where `cwd` is in one of its worktrees. */
  repo?: string;
  /** The names of provider keys that it gets all the same. */
  keys?: string[];
}

/** pnpm 10 reads the first, and later versions the second. */
const STORE_VARIABLES = ['npm_config_store_dir', 'pnpm_config_store_dir'];

const all = (access: Mount['access'], paths: string[]) => paths.map((path) => ({ path, access }));

export async function startConfined(argv: string[], given: ProcessOptions & Confinement): Promise<Process> {
  const { cwd, writable = [], readable = [], keys = [] } = given;
  const options = { ...given, withheld: providerKeys().filter((name) => !keys.includes(name)) };
  if (await whyNoSandbox()) return startProcess(argv, options);

  const place = worktreeAt(cwd);
  const top = place?.worktree.path ?? cwd;
  const folder = place && (await mkdtemp(`${top}.git-`));
  const discard = async () => folder && rm(folder, { recursive: true, force: true }).catch(() => {});
  try {
    const { repo = place?.repo } = given;
    const checkout = repo && !(await isInside(dataFolder(), relative(dataFolder(), repo))) ? [repo] : [];
    const mounts = [
      // Any of these may lie in a temp folder.
      ...all('read', [...HOMES, PACKAGE_ROOT, ...checkout]),
      ...all('write', [...TEMP_FOLDERS, ...(await writableFolders())]),
      ...all('none', [...credentialPaths(), ...ownPaths()]),
      ...all('read', readable),
      ...all('write', [top, ...writable]),
      ...(place && folder ? await privateGit(place.repo, place.worktree, folder) : []),
    ];
    // pnpm can't link across mounts, and would make a store of its own in the project.
    const usesPnpm =
      /\bpnpm\b/.test(argv.join(' ')) || [cwd, top].some((dir) => existsSync(join(dir, 'pnpm-lock.yaml')));
    const unset = usesPnpm ? STORE_VARIABLES.filter((name) => !process.env[name]) : [];
    const env = { ...Object.fromEntries(unset.map((name) => [name, PNPM_STORE])), ...options.env };
    const child = startProcess(wrap(argv, cwd, mounts), { ...options, env, isWrapped: true });
    const ended = child.ended.finally(discard);
    return { ...child, ended, stop: () => child.stop().then(() => ended) };
  } catch (error) {
    await discard();
    throw error;
  }
}

/** As `runProcess`. */
export async function runConfined(argv: string[], options: ProcessOptions & Confinement): Promise<ProcessEnd> {
  const end = await (await startConfined(argv, { input: '', ...options })).ended;
  options.signal?.throwIfAborted();
  return end;
}
