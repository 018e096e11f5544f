import { commitTree, git, tipOf, tryGit } from './git.ts';
import { mergeFiles } from './merge.ts';
import { type Pool, withWorktree } from './worktrees.ts';

/**
 * Brings the run's branch into the user's checkout. Any merge is made elsewhere, so the checkout only ever sees a
 * fast-forward, which git refuses whole if it would touch uncommitted work.
 */
export async function applyBranch(pool: Pool, branch: string): Promise<{ ok: boolean; message: string }> {
  const { repo } = pool;
  const [head, tip] = [await git(repo, ['rev-parse', 'HEAD']), await tipOf(repo, branch)];
  const contains = async (commit: string, other: string) =>
    (await tryGit(repo, ['merge-base', '--is-ancestor', other, commit])).ok;
  if (await contains(head, tip)) return { ok: true, message: `The folder has all of ${branch}.` };

  let target = tip;
  if (!(await contains(tip, head))) {
    const { tree, conflicts } = await withWorktree(pool, 'clean', head, ({ path }) => mergeFiles(path, tip));
    if (conflicts) {
      return {
        ok: false,
        message: `${branch} conflicts with your commits in ${conflicts.join(', ')}. Merge it with git.`,
      };
    }
    target = await commitTree(repo, tree, [head, tip], `Merge ${branch}`);
  }
  const moved = await tryGit(repo, ['merge', '--ff-only', '--no-autostash', '--no-overwrite-ignore', target]);
  if (moved.ok) return { ok: true, message: `Applied ${branch} to the folder.` };
  return { ok: false, message: `${branch} was not applied, and nothing was changed. ${moved.error.trim()}` };
}
