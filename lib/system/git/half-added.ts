// While git adds a worktree, its HEAD is all zeros. Every fetch in the repository fails on that, also the user's own,
// and it stays so if git is killed meanwhile.

import { basename, dirname, join } from 'node:path';
import { removeTree } from '../machine/remove-tree.ts';
import { lineIn } from './folders.ts';
import { POOL_NAME, registered, type Worktree, withWorktreeList } from './worktree-list.ts';

/** The name of a pool's folder ends with the time of its run's start. */
const isInPool = (path: string) => /\dZ$/.test(dirname(path)) && POOL_NAME.test(basename(path));

const isHalfAdded = ({ path, admin }: Worktree) => isInPool(path) && /^0+$/.test(lineIn(join(admin, 'HEAD')) ?? '');

/** Zeus adds worktrees under this lock, so one that is half added here has been given up. It never held any files. */
const withNoneHalfAdded = <T>(repo: string, work: () => Promise<T>) =>
  withWorktreeList(repo, async () => {
    for (const { admin } of (await registered(repo)).filter(isHalfAdded)) await removeTree(admin);
    return work();
  });

export async function clearHalfAdded(repo: string): Promise<void> {
  if ((await registered(repo)).some(isHalfAdded)) await withNoneHalfAdded(repo, async () => {});
}

/** Only a second try holds up other jobs' worktrees, since a transfer may be slow. */
export async function pastHalfAdded<End extends { ok: boolean }>(
  repo: string,
  transfer: () => Promise<End>,
  errorOf: (end: End) => string,
): Promise<End> {
  const end = await transfer();
  return !end.ok && errorOf(end).includes('bad object worktrees/') ? withNoneHalfAdded(repo, transfer) : end;
}
