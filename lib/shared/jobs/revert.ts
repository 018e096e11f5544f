import { styled } from '../../system/git/commit-style.ts';
import { tipOf, treeOfCommit } from '../../system/git/git.ts';
import { commitAs } from '../../system/git/own-commits.ts';
import type { JobContext } from './context.ts';

/** Going back is a new commit with the earlier files, so what came after them stays on the branch too. */
export async function revertTo(
  { run, pool, custody }: JobContext,
  earlier: string | undefined,
  message: string,
): Promise<null> {
  const tip = await tipOf(pool.repo, run.branch);
  const treeOf = (commit = tip) => treeOfCommit(pool.repo, commit);
  const tree = await treeOf(earlier);
  if (tree === (await treeOf())) return null;
  const commit = await commitAs(pool.repo, run.commitStyle, tree, [tip], styled(message, run.commitStyle));
  await custody.move(tip, commit);
  return null;
}
