import type { JobResults } from '../../lib/core/rules/jobs.ts';
import { plannedTasks } from '../../lib/core/rules/run.ts';
import type { Failure } from '../../lib/core/rules/state/attempt.ts';
import { hasEnded } from '../../lib/core/rules/state/statuses.ts';
import { needsProof, variantOf } from '../../lib/core/rules/variants.ts';
import { failuresAmong, runAlone } from '../../lib/project/checks/alone.ts';
import { failureOf } from '../../lib/project/checks/blame.ts';
import { planChecks } from '../../lib/project/checks/checks.ts';
import { because } from '../../lib/project/checks/run-check.ts';
import type { Command } from '../../lib/project/checks/stacks/stack.ts';
import { snapshotOf } from '../../lib/project/checks/test-guard/changes.ts';
import { checkedIn, termsOf } from '../../lib/shared/jobs/check-work.ts';
import { checkContext, type JobContext, ownTask, ownWorkRef, withTaskWorktree } from '../../lib/shared/jobs/context.ts';
import { remember } from '../../lib/shared/jobs/measures.ts';
import type { Worktree } from '../../lib/system/git/worktree-list.ts';
import { withWorktree } from '../../lib/system/git/worktrees.ts';
import { guardEntry } from './contest/guard.ts';
import { checkWithHeadStart } from './head-start.ts';
import { examine } from './proof/examine.ts';
import { workAt } from './proof/prove-work.ts';

/** The snapshot that a commit has failed. The next attempt is held to it. */
export async function failedSnapshot({ custody }: JobContext, commit: string, commands: Command[], failure: Failure) {
  await custody.keep(commit);
  return { ...snapshotOf(commit, commands), coversTests: failure.kind === 'test' };
}

/** Tries the tests that the last attempt failed, so that an author who has not mended them hears without a whole run. */
async function failsAgain(context: JobContext): Promise<JobResults['check'] | null> {
  const { failures, testGuard, verify } = ownTask(context);
  const ids = failures.at(-1)?.failsAlone;
  if (!ids || testGuard.waived) return null;
  const { commit } = await workAt(context, ownWorkRef(context));
  const checks = because('alone', checkContext(context));
  return withWorktree(context.pool, 'clean', commit, async (worktree) => {
    const bench = { worktree, ...(await planChecks(worktree, verify, checks)) };
    const failed = await failuresAmong(bench, await runAlone(bench, ids, checks), (id) => ids.includes(id));
    const failure = failureOf(failed, false);
    if (!failure) return null;
    for (const outcome of failed) checks.onResult(outcome);
    return {
      failure: { ...failure, failsAlone: ids },
      checked: failed.map(({ command, ok }) => ({ command, ok })),
      snapshot: await failedSnapshot(context, commit, bench.commands, failure),
    };
  });
}

/**
 * Checks a task's work by itself, beside other tasks, so that broken work never holds up the merge queue. A pass in a
 * worktree that no agent touches can stand for the landing's. A new project has no install in the cache for such a
 * worktree to copy, so there the agent's is used.
 */
export async function check(context: JobContext): Promise<JobResults['check']> {
  const { run, rules, pool } = context;
  const [task, ref] = [ownTask(context), ownWorkRef(context)];
  const isClean = rules.folder !== 'created' || run.project.install === null;
  // Another task may land first, and these files would then be checked again as a whole in any case.
  const mayBePartial =
    variantOf(task).delivers === 'commit' &&
    plannedTasks(run).some((other) => other.key !== task.key && other.startedAt !== null && !hasEnded(other));

  async function checkIn(worktree: Worktree): Promise<JobResults['check']> {
    const work = await workAt(context, ref);
    const { commit, tree, base } = work;
    const terms = { ...termsOf(task, base), isMerged: false, mayBePartial };
    const isProved = needsProof(task) && !rules.startsApp;
    const ran = await checkWithHeadStart(context, worktree, work, { ...terms, isProved });
    const { results, commands, facts, failure, flaky } = ran;
    const checked = checkedIn(results);
    if (failure) return { failure, checked, flaky, snapshot: await failedSnapshot(context, commit, commands, failure) };
    const standsForLanding = isClean && !ran.isPartial;
    if (standsForLanding) await remember(context, tree, ran.measure);
    const result = { failure, checked, flaky, passed: standsForLanding ? { tree, facts } : undefined };
    const refused = variantOf(task).delivers === 'entry' && (await guardEntry(context, base, commit, ran.measure));
    if (refused) return { ...result, failure: refused };
    // Where there is an app to serve, its scenarios are the evidence.
    if (!needsProof(task) || task.testGuard.waived || (rules.startsApp && facts.start !== null)) return result;
    return { ...result, ...(await examine(context, work, { ...ran, worktree })) };
  }

  const early = await failsAgain(context);
  if (early) return early;
  return isClean ? withWorktree(pool, 'clean', ref, checkIn) : withTaskWorktree(context, ref, checkIn);
}
