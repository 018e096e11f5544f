import { checkFailure, checkProject } from '../../lib/checks/checks.ts';
import { examOf } from '../../lib/checks/exam/changes.ts';
import type { Command } from '../../lib/checks/stacks/stack.ts';
import { git } from '../../lib/git/git.ts';
import type { Worktree } from '../../lib/git/worktree-list.ts';
import { withWorktree } from '../../lib/git/worktrees.ts';
import { checkContext, type JobContext, ownTask, ownWorkRef, withTaskWorktree } from '../../lib/jobs/context.ts';
import type { JobResults } from '../../lib/rules/jobs.ts';
import type { Failure } from '../../lib/rules/state/attempt.ts';

/** The exam that a commit has failed. The next attempt is held to it. */
export async function failedExam({ custody }: JobContext, commit: string, commands: Command[], failure: Failure) {
  await custody.keep(commit);
  return { ...examOf(commit, commands), coversTests: failure.kind === 'test' };
}

/**
 * Checks a task's work by itself, beside other tasks, so that broken work never holds up the merge queue. The agent's
 * worktree is used only for the dependencies that it has installed. A pass in any other can stand for the landing's.
 */
export function check(context: JobContext): Promise<JobResults['check']> {
  const { run, pool } = context;
  const [task, ref] = [ownTask(context), ownWorkRef(context)];
  const isClean = run.project.install === null;
  async function checkIn(worktree: Worktree): Promise<JobResults['check']> {
    const [commit = '', tree = ''] = (await git(worktree.path, ['rev-parse', 'HEAD', 'HEAD^{tree}'])).split('\n');
    const { results, commands, facts } = await checkProject(worktree, task.verify, checkContext(context));
    const failure = checkFailure(results, run.brokenBefore, false);
    const checked = results.filter(({ name }) => name !== 'install').map(({ command, ok }) => ({ command, ok }));
    if (failure) return { failure, checked, exam: await failedExam(context, commit, commands, failure) };
    return { failure, checked, passed: isClean && results.every(({ ok }) => ok) ? { tree, facts } : undefined };
  }
  return isClean ? withWorktree(pool, 'clean', ref, checkIn) : withTaskWorktree(context, ref, checkIn);
}
