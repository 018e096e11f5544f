import { git, tipOf } from '../git/git.ts';
import { styled } from '../git/manner.ts';
import { commitAs } from '../git/own-commits.ts';
import type { JobContext } from './context.ts';

/** Going back is a new commit with the earlier files, so what came after them stays on the branch too. */
export async function restore(
  { run, pool, custody }: JobContext,
  earlier: string | undefined,
  message: string,
): Promise<null> {
  const tip = await tipOf(pool.repo, run.branch);
  const treeOf = (commit = tip) => git(pool.repo, ['rev-parse', `${commit}^{tree}`]);
  const tree = await treeOf(earlier);
  if (tree === (await treeOf())) return null;
  const commit = await commitAs(pool.repo, run.manner, tree, [tip], styled(message, run.manner));
  await custody.move(tip, commit);
  return null;
}
