// Several tasks become a commit each, one on top of another, and are checked once. A batch blames nobody: whatever it
// can't land stays in the queue, and fails only when it is tried alone.

import type { JobResults, Landed } from '../../../lib/core/rules/jobs.ts';
import { taskOf } from '../../../lib/core/rules/run.ts';
import { planChecks } from '../../../lib/project/checks/checks.ts';
import { checkWork } from '../../../lib/shared/jobs/check-work.ts';
import { checkContext, type JobContext, ownTask, ownWorkRef } from '../../../lib/shared/jobs/context.ts';
import { remember, treeOf } from '../../../lib/shared/jobs/measures.ts';
import { moveWorktree } from '../../../lib/system/git/worktrees.ts';
import { lostSince } from './guard-tests.ts';
import { admit, type Merged, mergeTask, pastGate } from './merge-task.ts';

type Member = Landed & { key: string };

async function join(context: JobContext, merged: Merged): Promise<Member | null> {
  const { key, verify } = ownTask(context);
  const planned = await planChecks(merged.worktree, verify, checkContext(context));
  const admitted = planned.installed?.ok !== false && (await admit(context, merged, planned));
  return admitted && !admitted.failure ? { ...admitted, key } : null;
}

/** Passes over the tasks that conflict or change a test snapshot. */
async function stack(context: JobContext, first: Merged, batchedTasks: string[]): Promise<Member[]> {
  const { worktree } = first;
  let last = await join(context, first);
  if (!last) return [];
  const members = [last];
  for (const taskKey of batchedTasks) {
    const own = { ...context, taskKey };
    await moveWorktree(context.pool, worktree, last.commit);
    const merged = await mergeTask(own, worktree, last.commit, context.custody.workOf(ownWorkRef(own)));
    const member: Member | null = merged.failure ? null : await join(own, merged);
    if (member) members.push(member);
    last = member ?? last;
  }
  return members;
}

/**
 * Checks the whole batch, then its first half, and so on, and returns the first that passes. Null when only the job's
 * own task is left, and the worktree is then at its commit again.
 */
export async function landBatch(
  context: JobContext,
  first: Merged,
  batchedTasks: string[],
): Promise<JobResults['land'] | null> {
  const { run, pool, emit } = context;
  const { worktree } = first;
  for (
    let batch = await stack(context, first, batchedTasks);
    batch.length > 1;
    batch = batch.slice(0, Math.ceil(batch.length / 2))
  ) {
    await moveWorktree(pool, worktree, batch.at(-1)?.commit ?? first.commit);
    const verifies = batch.flatMap(({ key }) => taskOf(run, key).verify ?? []);
    const base = first.snapshot.commit;
    const ran = await checkWork(context, worktree, { base, verify: verifies, isMerged: true, isTrial: true });
    const { results, failure, measure } = ran;
    if (failure || (await lostSince(context, base, ran)).length > 0) continue;
    const gated = await pastGate(
      context,
      batch.map(({ key }) => taskOf(run, key)),
      worktree,
      ran,
    );
    if (gated.failure) continue;
    await remember(context, await treeOf(context, batch.at(-1)?.commit ?? first.commit), measure);

    for (const { key } of batch)
      for (const { name, command, ok, output } of results)
        if (name !== 'install') emit({ type: 'check', task: key, command, ok, output });
    const [own = { commit: first.commit }, ...rest] = batch;
    return { ...own, ...gated, batchedTasks: rest };
  }
  await moveWorktree(pool, worktree, first.commit);
  return null;
}
