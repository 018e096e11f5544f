import { git, LITERAL } from './git.ts';
import type { Worktree } from './worktree-list.ts';

/** Makes these files, in the worktree and its index, what they are at `source`. One that it lacks is removed. */
export async function restoreFiles(worktree: Worktree, source: string, paths: string[]): Promise<void> {
  if (paths.length === 0) return;
  const command = ['restore', '--source', source, '--staged', '--worktree', '--ignore-skip-worktree-bits'];
  await git(worktree.path, [...command, '--pathspec-from-file=-', '--pathspec-file-nul'], {
    ...LITERAL,
    input: paths.join('\0'),
  });
}
