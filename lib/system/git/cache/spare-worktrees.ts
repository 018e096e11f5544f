// A worktree's files and index outlive its run, so that the next need not write them again. Git forgets the worktree.

import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readdir, readFile, rename, rm, rmdir, stat, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { orMissing } from '../../../core/messages/problem.ts';
import { gitPaths } from '../git.ts';
import { copyIndex } from '../index-file.ts';
import { isSparse } from '../sparse.ts';
import { submodulesOf } from '../submodules.ts';
import type { Worktree } from '../worktree-list.ts';
import { asMovable, installsIn, isUntouched, type Movable, onlyFolder, settle } from './installed.ts';
import { CACHE_LIMIT, folderOf, type Shelf, shelve, withPassage } from './shelves.ts';
import { tidied } from './tidying.ts';

/** That of about 1,000 files. With fewer, a checkout is quicker than all this. */
const LEAST_INDEX_BYTES = 80_000;
const LEAST_INSTALLED_FILES = 1000;
/** Of each kind, for one repository. */
const MOST_SPARE = 8;

const INSTALLS = 'installs.json';

/** A spare is used only as what it was, so that no agent has been in one in which a landing is checked. */
const prefixOf = (path: string) => `${basename(path).replace(/-\d+$/, '')}-spare-`;

const sparesFor = async (shelf: Shelf, path: string) =>
  ((await readdir(folderOf(shelf)).catch(orMissing)) ?? []).filter((name) => name.startsWith(prefixOf(path)));

export const isLarge = async (worktree: Worktree) =>
  ((await stat(join(worktree.admin, 'index')).catch(orMissing))?.size ?? 0) >= LEAST_INDEX_BYTES ||
  (await installsIn(worktree)).some(([, { count }]) => count >= LEAST_INSTALLED_FILES);

export async function mayBeSpare(worktree: Worktree): Promise<boolean> {
  const { admin } = worktree;
  if (CACHE_LIMIT === 0 || isSparse(admin) || (await submodulesOf(worktree)).length > 0) return false;
  return !(await readdir(admin)).some((name) => name.startsWith('sharedindex.'));
}

async function untouchedInstalls(worktree: Worktree): Promise<Record<string, Movable>> {
  const kept: Record<string, Movable> = {};
  for (const [name, installed] of await installsIn(worktree)) {
    const movable =
      installed.isOfBase &&
      (await isUntouched(worktree, name, installed)) &&
      (await asMovable(worktree, name, installed));
    if (movable) kept[name] = movable;
  }
  return kept;
}

/**
 * Moves the worktree's folder to the shelf, if there is room. `reset` is to leave nothing in it but committed files
 * and the given folders, and says whether it could.
 */
export async function putBy(shelf: Shelf, worktree: Worktree, reset: (kept: string[]) => Promise<boolean>) {
  const { path, admin } = worktree;
  if ((await sparesFor(shelf, path)).length >= MOST_SPARE) return;
  const installs = await untouchedInstalls(worktree);
  const folders = Object.values(installs).flatMap(({ folders }) => folders);
  if (!(await reset(folders.map(onlyFolder)))) return;
  // A file that git has been told not to look at may hold anything.
  if ((await gitPaths(path, ['ls-files', '-v', '-z'])).some((entry) => !entry.startsWith('H'))) return;
  await shelve(shelf, prefixOf(path) + randomUUID(), async (item) => {
    await copyIndex(join(admin, 'index'), join(item, 'index'));
    await writeFile(join(item, INSTALLS), JSON.stringify(installs));
    await rename(path, join(item, 'files'));
    await rm(join(item, 'files/.git'));
    return true;
  });
}

/** Fills a worktree that has no files yet, if there is a spare. They are those of whichever commit that was at. */
export async function takeSpare(shelf: Shelf, worktree: Worktree): Promise<boolean> {
  const { path, admin } = worktree;
  if ((await sparesFor(shelf, path)).length === 0) await tidied(shelf.repo);
  for (const name of isSparse(admin) ? [] : await sparesFor(shelf, path)) {
    const isTaken = await withPassage(shelf.home, async (item) => {
      await rename(join(folderOf(shelf), name), item).catch(orMissing);
      if (!existsSync(item)) return false;
      const installs: Record<string, Movable> = JSON.parse(await readFile(join(item, INSTALLS), 'utf8'));
      await rename(join(path, '.git'), join(item, 'files/.git'));
      await rmdir(path);
      await rename(join(item, 'files'), path);
      await copyIndex(join(item, 'index'), join(admin, 'index'));
      for (const [install, movable] of Object.entries(installs)) await settle(worktree, install, movable);
      return true;
    });
    if (isTaken) return true;
  }
  return false;
}
