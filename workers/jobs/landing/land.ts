import { say } from '../../../lib/core/messages/index.ts';
import type { JobResults } from '../../../lib/core/rules/jobs.ts';
import { unrecordedLanding } from '../../../lib/core/rules/reconcile.ts';
import { makesPlan } from '../../../lib/core/rules/roles.ts';
import { taskOf } from '../../../lib/core/rules/run.ts';
import { planChecks } from '../../../lib/project/checks/checks.ts';
import { checkWork, termsOf } from '../../../lib/shared/jobs/check-work.ts';
import { checkContext, type JobContext, ownTask, ownWorkRef } from '../../../lib/shared/jobs/context.ts';
import { measureAt, remember } from '../../../lib/shared/jobs/measures.ts';
import { git, tipOf } from '../../../lib/system/git/git.ts';
import { landedTasks } from '../../../lib/system/git/refs.ts';
import type { Worktree } from '../../../lib/system/git/worktree-list.ts';
import { withWorktree } from '../../../lib/system/git/worktrees.ts';
import { failedSnapshot } from '../check.ts';
import { landBatch } from './batch.ts';
import { lostSince } from './guard-tests.ts';
import { admit, type Merged, mergeTask, pastGate } from './merge-task.ts';

type Landing = JobResults['land'];

/** Merges a task's work onto the branch's tip, checks the merged tree, and moves the branch by compare-and-swap. */
export async function land(context: JobContext): Promise<Landing> {
  const { run, pool, custody } = context;
  await custody.take();
  const [landed, tip] = await Promise.all([landedTasks(run), tipOf(pool.repo, run.branch)]);
  /** The branch was moved, and the worker was lost before it could say so. */
  const unreported = (key: string) => {
    const landing = unrecordedLanding(taskOf(run, key), landed);
    return landing ? [{ key, commit: landing.commit }] : [];
  };
  const landing = await withWorktree(pool, 'clean', tip, async (worktree): Promise<Landing> => {
    const [earlier] = unreported(ownTask(context).key);
    const waiting = context.batchedTasks.filter((key) => unreported(key).length === 0);
    const { spec, attempt, testGuard } = ownTask(context);
    if (!earlier && spec.type === 'check' && !attempt.hasWork) return onlyCheck(context, worktree, tip);
    if (!earlier) return mergeAndCheck(context, worktree, tip, waiting);
    const { facts } = await checkWork(context, worktree, {
      base: `${earlier.commit}^`,
      verify: null,
      isMerged: true,
      waived: testGuard.waived,
    });
    return {
      failure: null,
      commit: earlier.commit,
      project: facts,
      batchedTasks: context.batchedTasks.flatMap(unreported),
    };
  });
  if (landing.failure) return landing;
  await git(pool.repo, ['update-ref', '-d', ownWorkRef(context)]);
  if (landing.batchedTasks?.length)
    await custody.drop(landing.batchedTasks.map(({ key }) => ownWorkRef({ ...context, taskKey: key })));
  return landing;
}

/** A task that is only a check is done at the commit on which it passes, and adds none. */
async function onlyCheck(context: JobContext, worktree: Worktree, tip: string): Promise<Landing> {
  const terms = { ...termsOf(ownTask(context), tip), isMerged: true };
  const { failure, flaky, facts, results } = await checkWork(context, worktree, terms);
  if (failure) return { failure, flaky };
  return results.some(({ name, ok, isHollow }) => name !== 'install' && ok && !isHollow)
    ? { failure: null, commit: tip, project: facts, flaky }
    : { failure: { kind: 'no_change', summary: say.check.nothingToRun, detail: '' } };
}

async function mergeAndCheck(
  context: JobContext,
  worktree: Worktree,
  tip: string,
  batchedTasks: string[],
): Promise<Landing> {
  const task = ownTask(context);
  const merged = await mergeTask(context, worktree, tip, ownWorkRef(context));
  if (merged.failure) return merged;
  // Work that needs no further check does not wait for that of others.
  const batch =
    batchedTasks.length > 0 &&
    task.attempt.passed?.tree !== merged.tree &&
    (await landBatch(context, merged, batchedTasks));
  const landing: Landing =
    batch ||
    (makesPlan(task) ? { failure: null, commit: merged.commit, project: null } : await examine(context, merged));
  if (!landing.failure) await context.custody.move(tip, (landing.batchedTasks?.at(-1) ?? landing).commit);
  return landing;
}

async function examine(context: JobContext, merged: Merged): Promise<Landing> {
  const task = ownTask(context);
  const { passed } = task.attempt;
  const { worktree, tree, commit, snapshot } = merged;
  // When nothing has landed since the task's own checks, these are the very files that passed them.
  const { failure, flaky, ...planned } =
    passed?.tree === tree
      ? {
          ...(await planChecks(worktree, task.verify, checkContext(context))),
          ...{ facts: passed.facts, results: [], failure: null, flaky: [], measure: await measureAt(context, commit) },
        }
      : await checkWork(context, worktree, { ...termsOf(task, snapshot.commit), isMerged: true });
  if (failure) return { failure, flaky, snapshot: await failedSnapshot(context, commit, planned.commands, failure) };
  const admitted = await admit(context, merged, planned, await lostSince(context, snapshot.commit, planned));
  if (admitted.failure) return { ...admitted, flaky };
  if (passed?.tree !== tree) await remember(context, tree, planned.measure);
  const gated = await pastGate(context, [task], worktree, planned);
  return gated.failure ? { ...gated, flaky } : { ...admitted, ...gated, flaky };
}
