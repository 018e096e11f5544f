import { commitTree, git, tipOf } from '../../lib/git/git.ts';
import type { JobContext } from '../../lib/jobs/job-context.ts';
import { designOf } from '../../lib/kinds/design/state.ts';

function targetOf({ run }: JobContext) {
  if (!run.design) return { commit: run.tests.commit, message: 'Roll back a repair that did harm' };
  const { iterations, returningTo } = designOf(run);
  return { commit: iterations[returningTo ?? -1]?.commit, message: `Go back to iteration ${returningTo}` };
}

/** Going back is a new commit with the earlier files, so what came after them stays on the branch too. */
export async function restore(context: JobContext): Promise<null> {
  const { run, pool, custody } = context;
  const { commit: earlier, message } = targetOf(context);
  const tip = await tipOf(pool.repo, run.branch);
  const treeOf = (commit = tip) => git(pool.repo, ['rev-parse', `${commit}^{tree}`]);
  const tree = await treeOf(earlier);
  if (tree === (await treeOf())) return null;
  const commit = await commitTree(pool.repo, tree, [tip], message);
  await custody.move(tip, commit);
  return null;
}
