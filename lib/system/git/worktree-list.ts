import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { orMissing } from '../../core/messages/problem.ts';
import { withFileLock } from '../machine/file-lock.ts';
import { adminFolder, gitFolder, lineIn } from './folders.ts';

export interface Worktree {
  path: string;
  /** Git's own folder for this worktree. Zeus's notes go there, where no `git clean` reaches. */
  admin: string;
}

/** The repository's linked worktrees. A copied repository lists the original's too, and those are left out. */
export async function registered(repo: string): Promise<Worktree[]> {
  const folder = join(await gitFolder(repo), 'worktrees');
  const worktrees: Worktree[] = [];
  for (const name of (await readdir(folder).catch(orMissing)) ?? []) {
    const link = lineIn(join(folder, name, 'gitdir'));
    if (!link) continue;
    const worktree = { path: resolve(folder, name, link, '..'), admin: join(folder, name) };
    const owner = await adminFolder(worktree.path).catch(() => '');
    const isTheOriginals = owner !== worktree.admin && basename(owner) === name && existsSync(owner);
    if (!isTheOriginals) worktrees.push(worktree);
  }
  return worktrees;
}

/** Git fails when two commands change its list of worktrees at once. */
export const withWorktreeList = async <T>(repo: string, work: () => Promise<T>) =>
  withFileLock(join(await gitFolder(repo), 'zeus-worktrees.lock'), work);

/** Installed dependencies stay in a worktree from one checkout to the next. */
export const KEPT_FOLDERS = ['node_modules', '.venv'];

/** The name of a worktree in a run's pool. */
export const POOL_NAME = /^(agent|trial|clean)-\d+$/;

export const isAgents = ({ path }: Worktree) => basename(path).startsWith('agent-');

/** The worktrees that this process is using, each with its repository and its data folder. */
export const inUse = new Set<{ worktree: Worktree; repo: string; home: string }>();

export const worktreeAt = (path: string) =>
  [...inUse].find(({ worktree }) => `${path}/`.startsWith(`${worktree.path}/`));
