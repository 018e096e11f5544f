import type { JobResults } from '../../lib/rules/jobs.ts';
import { checkFailure, checkProject } from '../../lib/workspace/checks.ts';
import { checkContext, type JobContext, ownTask, ownWorkRef, withTaskWorktree } from '../job-context.ts';

/** Checks a task's work by itself, beside other tasks, so that broken work never holds up the merge queue. */
export function check(context: JobContext): Promise<JobResults['check']> {
  const { run } = context;
  const task = ownTask(context);
  return withTaskWorktree(context, ownWorkRef(context), async (worktree) => {
    const { results } = await checkProject(worktree, task.verify, checkContext(context));
    return { failure: checkFailure(results, run.brokenBefore, "on the task's work") };
  });
}
