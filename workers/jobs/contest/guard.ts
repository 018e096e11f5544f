import { planChecks } from '../../../lib/checks/checks.ts';
import { statusesOf } from '../../../lib/checks/exam/changes.ts';
import { moveWorktree, withWorktree } from '../../../lib/git/worktrees.ts';
import { checkContext, type JobContext, ownTask } from '../../../lib/jobs/context.ts';
import type { Measure } from '../../../lib/jobs/measures.ts';
import type { Failure } from '../../../lib/rules/state/attempt.ts';
import { guardExam, lostSince } from '../landing/guard-exam.ts';
import { landedExam } from '../landing/merge-task.ts';

/** An entry never reaches the merge queue, so it meets the queue's guards here. `measure` is that of its checks. */
export function guardEntry(
  context: JobContext,
  base: string,
  commit: string,
  measure: Measure,
): Promise<Failure | null> {
  const [{ pool }, task] = [context, ownTask(context)];
  return withWorktree(pool, 'clean', base, async (worktree) => {
    const exam = await landedExam(context, task, worktree, base);
    await moveWorktree(pool, worktree, commit);
    const planned = await planChecks(worktree, task.verify, checkContext(context));
    const passed = { ...planned, worktree, commit, changed: await statusesOf(pool.repo, base, commit) };
    return (await guardExam(context, task, exam, passed, await lostSince(context, base, { ...planned, measure })))
      .failure;
  });
}
