import type { Failure } from '../../../lib/core/rules/state/attempt.ts';
import { planChecks } from '../../../lib/project/checks/checks.ts';
import { statusesOf } from '../../../lib/project/checks/test-guard/changes.ts';
import { checkContext, type JobContext, ownTask } from '../../../lib/shared/jobs/context.ts';
import type { Measure } from '../../../lib/shared/jobs/measures.ts';
import { moveWorktree, withWorktree } from '../../../lib/system/git/worktrees.ts';
import { guardTests, lostSince } from '../landing/guard-tests.ts';
import { landedSnapshot } from '../landing/merge-task.ts';

/** An entry never reaches the merge queue, so it meets the queue's guards here. `measure` is that of its checks. */
export function guardEntry(
  context: JobContext,
  base: string,
  commit: string,
  measure: Measure,
): Promise<Failure | null> {
  const [{ pool }, task] = [context, ownTask(context)];
  return withWorktree(pool, 'clean', base, async (worktree) => {
    const snapshot = await landedSnapshot(context, task, worktree, base);
    await moveWorktree(pool, worktree, commit);
    const planned = await planChecks(worktree, task.verify, checkContext(context));
    const passed = { ...planned, worktree, commit, changed: await statusesOf(pool.repo, base, commit) };
    return (await guardTests(context, task, snapshot, passed, await lostSince(context, base, { ...planned, measure })))
      .failure;
  });
}
