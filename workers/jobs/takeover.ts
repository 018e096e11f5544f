// Both jobs run on the machine that has the project, since that is where the person is.

import type { JobResults } from '../../lib/core/rules/jobs.ts';
import { mendDependencies } from '../../lib/project/checks/merge-dependencies.ts';
import type { JobContext } from '../../lib/shared/jobs/context.ts';
import { checkContext, ownTask, ownWorkRef, withTaskWorktree } from '../../lib/shared/jobs/context.ts';
import { takeEdits } from '../../lib/system/git/edits.ts';
import { tipOf } from '../../lib/system/git/git.ts';
import { beginWork, finishWork, rescueWork, restoreWork } from '../../lib/system/git/saved-work.ts';

/** Makes what a person has changed in the task's folder a part of its work. */
export async function takeBack(context: JobContext): Promise<JobResults['take_back']> {
  const [{ pool, custody }, ref] = [context, ownWorkRef(context)];
  await rescueWork(pool.repo, ref);
  await custody.take();
  return { edits: await takeEdits(pool, ownTask(context).key, ref, custody.holder) };
}

/** Leaves the task's work in an agent's worktree, as uncommitted changes on the branch's tip. */
export async function handOver(context: JobContext): Promise<JobResults['hand_over']> {
  const [{ run, pool, custody }, ref, { edits }] = [context, ownWorkRef(context), await takeBack(context)];
  return withTaskWorktree(context, await tipOf(pool.repo, run.branch), async (worktree) => {
    await restoreWork(worktree, ref, false, mendDependencies(worktree, checkContext(context)));
    await beginWork(worktree, ref, custody.holder);
    await finishWork(worktree);
    return { dir: worktree.path, edits };
  });
}
