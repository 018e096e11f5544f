import type { JobResults } from '../../lib/rules/jobs.ts';
import type { Failure } from '../../lib/rules/task.ts';
import { checkFailure, checkProject } from '../../lib/workspace/checks.ts';
import { examOf } from '../../lib/workspace/exam/changes.ts';
import { git } from '../../lib/workspace/git.ts';
import type { Command } from '../../lib/workspace/stacks/stack.ts';
import { checkContext, type JobContext, ownTask, ownWorkRef, withTaskWorktree } from '../job-context.ts';

/** The exam that a commit has failed. The next attempt is held to it. */
export const failedExam = (commit: string, commands: Command[], failure: Failure) => ({
  ...examOf(commit, commands),
  coversTests: failure.kind === 'test',
});

/** Checks a task's work by itself, beside other tasks, so that broken work never holds up the merge queue. */
export function check(context: JobContext): Promise<JobResults['check']> {
  const { run, pool } = context;
  const [task, ref] = [ownTask(context), ownWorkRef(context)];
  return withTaskWorktree(context, ref, async (worktree) => {
    const { results, commands } = await checkProject(worktree, task.verify, checkContext(context));
    const failure = checkFailure(results, run.brokenBefore, "on the task's work");
    if (!failure) return { failure };
    return { failure, exam: failedExam(await git(pool.repo, ['rev-parse', ref]), commands, failure) };
  });
}
