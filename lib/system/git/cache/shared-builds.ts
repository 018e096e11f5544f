// A folder in which a base's dependencies have been compiled. Each further worktree gets a copy of its own.

import { existsSync } from 'node:fs';
import { lutimes, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { glob } from 'tinyglobby';
import { orMissing } from '../../../core/messages/problem.ts';
import { inside, removeInside } from '../../machine/inside.ts';
import { logger } from '../../machine/logger.ts';
import { removeLargeTree } from '../../processes/system.ts';
import { gitPaths, tryGit } from '../git.ts';
import type { Worktree } from '../worktree-list.ts';
import { copyFolders } from './shared-installs.ts';
import { CACHE_LIMIT, discard, folderOf, noteUse, type Shelf, shelve } from './shelves.ts';

/** This file lies in a build, and so in its copies, until one of them has been seen to work at another path. */
const UNTRIED = 'zeus-untried';

export interface Build {
  /** From the top of the worktree. */
  folder: string;
  /** Of the dependencies and the compiler. */
  fingerprint: string;
  /** A pattern of the folders in it that are of no use at another path. */
  local: string;
}

const nameOf = ({ fingerprint }: Build) => `build-${fingerprint.slice(0, 32)}`;
const filesOf = (shelf: Shelf, build: Build) => join(folderOf(shelf), nameOf(build), 'files');

/** `top` is a worktree, or the files of an item. */
export const isUntriedIn = (top: string, folder: string) => existsSync(join(top, folder, UNTRIED));

export const isUntried = (shelf: Shelf, build: Build) => isUntriedIn(filesOf(shelf, build), build.folder);

/** The first one stays. A run goes on without it. */
export async function shareBuild(shelf: Shelf, { path }: Worktree, build: Build): Promise<void> {
  const { folder, local } = build;
  const isThere = await noteUse(join(folderOf(shelf), nameOf(build)));
  if (CACHE_LIMIT === 0 || isThere || !existsSync(join(path, folder))) return;
  await shelve(shelf, nameOf(build), async (item) => {
    await copyFolders([folder], path, join(item, 'files'));
    const cwd = await inside(item, 'files', folder);
    const options = {
      cwd,
      absolute: true,
      onlyDirectories: true,
      expandDirectories: false,
      followSymbolicLinks: false,
    };
    for (const useless of await glob(local, options)) await removeLargeTree(useless);
    await writeFile(join(cwd, UNTRIED), '', { flag: 'wx' });
    return true;
  }).catch((error) => logger.debug(error));
}

/** Build tools go by times. One would take a file that is older than the base's build for the one that it has compiled. */
async function touchSources({ path }: Worktree): Promise<void> {
  const [files, now] = [await gitPaths(path, ['ls-files', '-z', '--recurse-submodules']), new Date()];
  await Promise.all(files.map((file) => lutimes(join(path, file), now, now).catch(orMissing)));
  await tryGit(path, ['update-index', '-q', '--refresh']);
}

/** A worktree that lacks the folder gets the whole of it or, with false, nothing. */
export async function copyBuild(shelf: Shelf, worktree: Worktree, build: Build): Promise<boolean> {
  const [files, item] = [filesOf(shelf, build), join(folderOf(shelf), nameOf(build))];
  const [isOffered, isThere] = [files, worktree.path].map((top) => existsSync(join(top, build.folder)));
  if (!isOffered || isThere || !(await noteUse(item))) return false;
  const beside = `${worktree.path}.build`;
  try {
    await removeLargeTree(beside);
    await Promise.all([copyFolders([build.folder], files, beside), touchSources(worktree)]);
    if (!(await noteUse(item))) return false;
    await rename(join(beside, build.folder), await inside(worktree.path, build.folder));
    return true;
  } catch (error) {
    logger.debug(error);
    return false;
  } finally {
    await removeLargeTree(beside);
  }
}

export async function trustBuild(shelf: Shelf, { path }: Worktree, build: Build): Promise<void> {
  for (const top of [path, filesOf(shelf, build)]) await removeInside(top, join(build.folder, UNTRIED));
}

/** An empty item takes its place, so that no later base shares it again. */
export async function refuseBuild(shelf: Shelf, build: Build): Promise<void> {
  await discard(shelf.home, join(folderOf(shelf), nameOf(build)));
  await shelve(shelf, nameOf(build), async () => true).catch((error) => logger.debug(error));
}
