import type { Run } from '../../core/rules/state/run.ts';
import { styled } from './commit-style.ts';
import { git, gitFailure, gitPaths, LITERAL, tryGit } from './git.ts';
import { commitAs } from './own-commits.ts';
import { changeRefs, type Holder, markOf, verifying } from './refs.ts';
import { evenIfSparse, showStaged } from './sparse.ts';

export type Merge = { tree: string; conflicts: null } | { tree: null; conflicts: string[] };

/** Resolves and stages what it can of a merge of `commit`, and returns the conflicts that are left. */
export type Mender = (commit: string, conflicts: string[]) => Promise<string[]>;

/**
 * Merges `commit` into the files of the worktree at `cwd` without committing, and leaves no merge in progress.
 * After a conflict the files hold the conflict markers.
 */
export const mergeFiles = (cwd: string, commit: string, mend?: Mender) =>
  combine(cwd, ['merge', '--squash', '--ff', '--no-verify-signatures'], commit, mend);

/** Merges the commit's own change alone, so that nothing comes back which the user has dropped from below it. */
export const pickFiles = (cwd: string, commit: string, mend?: Mender) =>
  combine(cwd, ['cherry-pick', '--no-commit', '--mainline=1'], commit, mend);

async function combine(cwd: string, command: string[], commit: string, mend?: Mender): Promise<Merge> {
  const merge = await tryGit(cwd, [...command, commit]);
  const found = merge.ok ? [] : await gitPaths(cwd, ['diff', '--name-only', '--diff-filter=U', '-z']);
  if (!merge.ok && found.length === 0) throw gitFailure('merge', merge.error);
  await showStaged(cwd);
  const conflicts = (await mend?.(commit, found)) ?? found;
  if (conflicts.length === 0) return { tree: await git(cwd, ['write-tree']), conflicts: null };
  await git(cwd, ['reset', '--quiet']);
  return { tree: null, conflicts };
}

/** Moves the branch by compare-and-swap: it throws when the branch is no longer at `from`. */
export async function moveBranch(
  repo: string,
  run: Pick<Run, 'branch' | 'startedAt'>,
  from: string,
  to: string,
  holder?: Holder,
): Promise<void> {
  const ref = `refs/heads/${run.branch}`;
  const worktrees = (await git(repo, ['worktree', 'list', '--porcelain'])).split('\n\n');
  const checkout = worktrees.find((entry) => entry.split('\n').includes(`branch ${ref}`));
  // Where the user has the branch checked out, its files must move with it or they would look like an undo.
  await changeRefs(repo, [
    ...verifying(holder),
    checkout ? `verify ${ref} ${from}` : `update ${ref} ${to} ${from}`,
    `update ${markOf(run, 'tip')} ${to}`,
  ]);
  if (checkout) await git(checkout.split('\n')[0]?.slice('worktree '.length) ?? repo, ['merge', '--ff-only', to]);
}

/** A run's branch, wherever it is kept. */
export interface Branch {
  /** By compare-and-swap, and only for the job that holds the lease. */
  move(from: string, to: string): Promise<void>;
}

/** Commits Zeus's own documents, written in a worktree at the branch's tip, straight to the branch. */
export async function commitToBranch(
  { run, custody: branch }: { run: Run; custody: Branch },
  cwd: string,
  paths: string[],
  message: string,
): Promise<void> {
  const tip = await git(cwd, ['rev-parse', 'HEAD']);

  await git(cwd, ['add', '--update']);
  await git(cwd, ['add', '--force', ...(await evenIfSparse(cwd)), '--', ...paths], LITERAL);
  if ((await tryGit(cwd, ['diff', '--cached', '--quiet'])).ok) return;
  const commit = await commitAs(
    cwd,
    run.commitStyle,
    await git(cwd, ['write-tree']),
    [tip],
    styled(message, run.commitStyle),
  );
  await branch.move(tip, commit);
}

/** The files that `joined` has added since it parted from `tip`, and that their merge lacks. */
export async function lostInJoining(repo: string, tip: string, joined: string, tree: string): Promise<string[]> {
  const paths = (filter: string, ...range: string[]) =>
    gitPaths(repo, ['diff', '--name-only', '--no-renames', '-z', `--diff-filter=${filter}`, ...range, '--']);
  const added = new Set(await paths('A', `${tip}...${joined}`));
  return (await paths('D', joined, tree)).filter((path) => added.has(path));
}

/** Null where git is older than 2.38, and can't tell without a worktree. */
export async function wouldConflict(repo: string, one: string, other: string): Promise<boolean | null> {
  const { ok, stdout } = await tryGit(repo, ['merge-tree', '--write-tree', '--name-only', one, other]);
  return ok ? false : /^[0-9a-f]{40}/.test(stdout) || null;
}
