import { checkProject } from '../checks/checks.ts';
import { tipOf } from '../git/git.ts';
import { withWorktree } from '../git/worktrees.ts';
import { codeFiles } from '../plans/plan-files.ts';
import type { JobResults } from '../rules/jobs.ts';
import { checkContext, type JobContext } from './context.ts';

/** Before the first task: measures the code that is there. `first` has a clean worktree of the tip. */
export async function survey(
  context: JobContext,
  first?: (cwd: string, tip: string) => Promise<void>,
): Promise<JobResults['survey']> {
  const { run, workflow, pool, emit } = context;
  const tip = await tipOf(pool.repo, run.branch);
  const agents = workflow.makesProject ? [...run.agents.available, 'starter'] : run.agents.available;
  emit({ type: 'surveyed', files: (await codeFiles(pool, tip)).length, agents });

  return withWorktree(pool, 'clean', tip, async (worktree) => {
    await first?.(worktree.path, tip);
    return { project: (await checkProject(worktree, null, checkContext(context))).facts };
  });
}
