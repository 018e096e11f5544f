import { designOf } from '../../../lib/rules/design.ts';
import { commitTree, git, tipOf } from '../../../lib/workspace/git.ts';
import { moveBranch } from '../../../lib/workspace/merge.ts';
import type { JobContext } from '../../job-context.ts';

/** Going back is a new commit with the earlier files, so every later iteration stays on the branch too. */
export async function restore({ run, pool: { repo }, confirmLease }: JobContext): Promise<null> {
  const { iterations, returningTo } = designOf(run);
  const tip = await tipOf(repo, run.branch);
  const treeOf = (commit = tip) => git(repo, ['rev-parse', `${commit}^{tree}`]);
  const tree = await treeOf(iterations[returningTo ?? -1]?.commit);
  if (tree === (await treeOf())) return null;
  const commit = await commitTree(repo, tree, [tip], `Go back to iteration ${returningTo}`);
  await confirmLease();
  await moveBranch(repo, run.branch, tip, commit);
  return null;
}
