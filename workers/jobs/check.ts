import type { JobResults } from '../../lib/rules/jobs.ts';
import { checkFailure, checkProject } from '../../lib/workspace/checks.ts';
import { workRef } from '../../lib/workspace/refs.ts';
import { withWorktree } from '../../lib/workspace/worktrees.ts';
import { checkContext, type JobContext, ownTask } from '../job-context.ts';

/** Checks a task's work by itself, beside other tasks, so that broken work never holds up the merge queue. */
export function check(context: JobContext): Promise<JobResults['check']> {
  const { run, pool } = context;
  const task = ownTask(context);
  return withWorktree(pool, 'agent', workRef(run, task.key), async (worktree) => {
    const { results } = await checkProject(worktree, task.verify, checkContext(context));
    return { failure: checkFailure(results, run.brokenBefore, "on the task's work") };
  });
}
