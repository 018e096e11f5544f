import type { JobResults } from '../../lib/rules/jobs.ts';
import type { Task } from '../../lib/rules/task.ts';
import { changesCode, noChange } from '../../lib/workflows/no-change.ts';
import { checkFailure, checkProject } from '../../lib/workspace/checks.ts';
import { changedPaths, commitTree, git, tipOf } from '../../lib/workspace/git.ts';
import { mergeFiles, moveBranch } from '../../lib/workspace/merge.ts';
import { mendDependencies } from '../../lib/workspace/merge-dependencies.ts';
import { landedTasks, landingMessage } from '../../lib/workspace/refs.ts';
import type { Worktree } from '../../lib/workspace/worktree-list.ts';
import { withWorktree } from '../../lib/workspace/worktrees.ts';
import { checkContext, type JobContext, ownTask, ownWorkRef } from '../job-context.ts';

type Landing = JobResults['land'];

/** Merges a task's work onto the branch's tip, checks the merged tree, and moves the branch by compare-and-swap. */
export async function land(context: JobContext): Promise<Landing> {
  const { run, pool } = context;
  const task = ownTask(context);
  const earlier = (await landedTasks(run))[task.key];
  const tip = await tipOf(pool.repo, run.branch);
  const landing = await withWorktree(pool, 'clean', tip, async (worktree): Promise<Landing> => {
    if (!earlier || earlier.commit === task.redoOf) return mergeAndCheck(context, task, worktree, tip);
    // The branch was moved, and the worker was lost before it could say so.
    const { facts } = await checkProject(worktree, null, checkContext(context));
    return { failure: null, commit: earlier.commit, project: facts };
  });
  if (!landing.failure) await git(pool.repo, ['update-ref', '-d', ownWorkRef(context)]);
  return landing;
}

async function mergeAndCheck(context: JobContext, task: Task, worktree: Worktree, tip: string): Promise<Landing> {
  const { run, pool } = context;
  const { tree, conflicts } = await mergeFiles(
    worktree.path,
    ownWorkRef(context),
    mendDependencies(worktree, checkContext(context)),
  );
  if (conflicts) {
    const summary = `The work conflicts with what has landed since, in ${conflicts.slice(0, 5).join(', ')}.`;
    return { failure: { kind: 'conflict', summary, detail: '' } };
  }
  const commit = await commitTree(pool.repo, tree, [tip], landingMessage(run, task));
  let project = null;
  if (task.role !== 'planner') {
    if (!task.mayBeEmpty && !changesCode(pool, await changedPaths(pool.repo, tip, commit)))
      return { failure: noChange([]) };
    await git(worktree.path, ['reset', '--quiet', commit]);
    const { facts, results } = await checkProject(worktree, task.verify, checkContext(context));
    const failure = checkFailure(results, run.brokenBefore, 'after the merge');
    if (failure) return { failure };
    project = facts;
  }
  await context.confirmLease();
  await moveBranch(pool.repo, run.branch, tip, commit);
  return { failure: null, commit, project };
}
