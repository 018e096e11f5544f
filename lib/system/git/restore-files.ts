import { git, LITERAL } from './git.ts';
import type { Worktree } from './worktree-list.ts';

async function runRestore(worktree: Worktree, flags: string[], paths: string[]): Promise<void> {
  if (paths.length === 0) return;
  const command = ['restore', ...flags, '--worktree', '--ignore-skip-worktree-bits'];
  await git(worktree.path, [...command, '--pathspec-from-file=-', '--pathspec-file-nul'], {
    ...LITERAL,
    input: paths.join('\0'),
  });
}

/** Makes these files, in the worktree and its index, what they are at `source`. One that it lacks is removed. */
export const restoreFiles = (worktree: Worktree, source: string, paths: string[]) =>
  runRestore(worktree, ['--source', source, '--staged'], paths);

export const restoreFromIndex = (worktree: Worktree, paths: string[]) => runRestore(worktree, [], paths);
