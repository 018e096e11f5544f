// One install serves every worktree that needs the same. Each gets a copy of its own, so none sees another's changes.

import { existsSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { inside } from '../../machine/inside.ts';
import { logger } from '../../machine/logger.ts';
import { system } from '../../processes/system.ts';
import type { Worktree } from '../worktree-list.ts';
import { asMovable, hasExpired, type Installed, installsIn, type Movable, settle } from './installed.ts';
import { CACHE_LIMIT, discard, folderOf, noteUse, type Shelf, shelve } from './shelves.ts';

const CONTENTS = 'install.json';

/** The copy shares its blocks with the original where the file system can do that. */
const COPY = process.platform === 'darwin' ? ['/bin/cp', '-cRPp'] : ['cp', '-RPp', '--reflink=auto'];

const itemName = (name: string, fingerprint: string) => `install-${name}-${fingerprint.slice(0, 32)}`;

export async function copyFolders(folders: string[], from: string, to: string): Promise<void> {
  for (const folder of folders) {
    const target = await inside(to, folder);
    await mkdir(dirname(target), { recursive: true });
    await system('/', [...COPY, join(from, folder), target]);
  }
}

/** Whether a further worktree could copy all that is installed in this one. */
export const areShared = async (shelf: Shelf, worktree: Worktree) =>
  (await installsIn(worktree)).every(
    ([name, { folders, fingerprint }]) =>
      folders.length === 0 || existsSync(join(folderOf(shelf), itemName(name, fingerprint))),
  );

/** A run goes on without it. */
export async function shareInstall(shelf: Shelf, worktree: Worktree, name: string, installed: Installed) {
  const item = itemName(name, installed.fingerprint);
  if (CACHE_LIMIT === 0 || installed.folders.length === 0 || (await noteUse(join(folderOf(shelf), item)))) return;
  await shelve(shelf, item, async (folder) => {
    const movable = await asMovable(worktree, name, installed);
    if (!movable) return false;
    await copyFolders(movable.folders, worktree.path, join(folder, 'files'));
    await writeFile(join(folder, CONTENTS), JSON.stringify(movable));
    return true;
  }).catch((error) => logger.debug(error));
}

/** False when there is none, or when it went while it was being copied. The worktree may then hold a part of it. */
export async function copyInstall(shelf: Shelf, worktree: Worktree, name: string, fingerprint: string) {
  const item = join(folderOf(shelf), itemName(name, fingerprint));
  if (!(await noteUse(item))) return false;
  try {
    const movable: Movable = JSON.parse(await readFile(join(item, CONTENTS), 'utf8'));
    if (hasExpired(movable)) return discard(shelf.home, item).then(() => false);
    await copyFolders(movable.folders, join(item, 'files'), worktree.path);
    if (!(await noteUse(item))) return false;
    await settle(worktree, name, movable);
    return true;
  } catch (error) {
    logger.debug(error);
    return false;
  }
}
