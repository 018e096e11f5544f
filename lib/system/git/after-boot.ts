// What a power cut may have left in a repository, on which git would fail for ever.

import { readdir, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { glob } from 'tinyglobby';
import { orMissing } from '../../core/messages/problem.ts';
import { flush, isFromEarlierBoot } from '../machine/power.ts';
import { removeTree } from '../machine/remove-tree.ts';
import { gitFolder, PACKING_FILES } from './folders.ts';
import { POOL_NAME, type Worktree } from './worktree-list.ts';

/** While one of these is empty in any worktree, the user's own git fails too. */
const LINKS = ['gitdir', 'commondir', 'HEAD'];

export const flushLinks = ({ path, admin }: Worktree) =>
  flush(...LINKS.map((name) => join(admin, name)), join(path, '.git'));

/** Its files and its installs were never flushed, so nothing is built on them. */
export const isUntrusted = ({ admin }: Worktree) => isFromEarlierBoot(join(admin, 'gitdir'));

const LOCKS = [PACKING_FILES, '{HEAD,ORIG_HEAD,shallow}.lock', 'refs/{heads,zeus,zeus-*}/**/*.lock'];

const cleared = new Set<string>();

/** No process outlasts a boot, so once is enough. */
export async function clearEarlierBoot(repo: string): Promise<void> {
  if (cleared.has(repo)) return;
  const folder = await gitFolder(repo);
  for (const lock of await glob(LOCKS, { cwd: folder }))
    if (await isFromEarlierBoot(join(folder, lock))) await rm(join(folder, lock), { force: true });
  for (const name of (await readdir(join(folder, 'worktrees')).catch(orMissing)) ?? []) {
    const admin = join(folder, 'worktrees', name);
    if (!POOL_NAME.test(name) || !(await isFromEarlierBoot(admin))) continue;
    const links = await Promise.all(LINKS.map((link) => stat(join(admin, link)).catch(orMissing)));
    if (!links.every((link) => link?.size)) await removeTree(admin);
  }
  cleared.add(repo);
}
