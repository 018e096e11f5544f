// A worktree of a sparse checkout is as sparse, apart from the files that the run has changed.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { adminFolder } from './folders.ts';
import { git, gitPaths } from './git.ts';

export const isSparse = (admin: string) => existsSync(join(admin, 'info/sparse-checkout'));

/** The option with which `git add` takes a path outside the user's patterns. */
export const evenIfSparse = async (cwd: string) => (isSparse(await adminFolder(cwd)) ? ['--sparse'] : []);

/** Puts the files in which the index differs from a commit on disk. */
export async function showStaged(cwd: string, since = 'HEAD'): Promise<void> {
  if (!isSparse(await adminFolder(cwd))) return;
  const paths = await gitPaths(cwd, [
    'diff',
    '--cached',
    '--name-only',
    '--no-renames',
    '--diff-filter=AMT',
    '-z',
    since,
    '--',
  ]);
  const input = paths
    .filter((path) => !existsSync(join(cwd, path)))
    .map((path) => `${path}\0`)
    .join('');
  if (!input) return;
  await git(cwd, ['update-index', '--no-skip-worktree', '-z', '--stdin'], { input });
  await git(cwd, ['checkout-index', '--force', '--index', '-z', '--stdin'], { input });
}
