import { entryNumberOf } from '../../../lib/core/rules/contests/entries.ts';
import { lendersTo } from '../../../lib/core/rules/contests/ranking.ts';
import type { JobResults } from '../../../lib/core/rules/jobs.ts';
import { taskOf } from '../../../lib/core/rules/run.ts';
import { beyond } from '../../../lib/project/checks/results/seen.ts';
import { checkWork } from '../../../lib/shared/jobs/check-work.ts';
import { type JobContext, ownTask, ownWorkRef } from '../../../lib/shared/jobs/context.ts';
import { type Measure, measureAt } from '../../../lib/shared/jobs/measures.ts';
import { commitTree, diffOf, findCommit, git } from '../../../lib/system/git/git.ts';
import { changeRefs, verifying } from '../../../lib/system/git/refs.ts';
import { withWorktree } from '../../../lib/system/git/worktrees.ts';
import { type EntryWork, onOneBase } from './entries.ts';
import { lendTests } from './lend-tests.ts';

const passedIn = (measure: Measure) => [...measure.values()].flatMap(({ passed }) => passed);

/** The work with the lender's tests, unless that fails a check, loses a test or adds none. */
async function withTestsOf(context: JobContext, work: EntryWork, lender: EntryWork, known: Measure) {
  const { pool, run } = context;
  return withWorktree(pool, 'clean', work.commit, async (worktree) => {
    const added = await lendTests(context, worktree, work, lender, entryNumberOf(taskOf(run, lender.key)));
    if (added.length === 0) return null;
    const commit = await commitTree(pool.repo, await git(worktree.path, ['write-tree']), [work.base], 'Work');
    const { verify } = ownTask(context);
    const { failure, measure } = await checkWork(context, worktree, {
      base: work.base,
      verify,
      isMerged: false,
      isTrial: true,
    });
    const [before, after] = [passedIn(known), passedIn(measure)];
    // A runner may name no tests.
    const isMore = before.length === 0 || (after.length > before.length && beyond(before, after).length === 0);
    return failure || !isMore ? null : { commit, added, measure };
  });
}

/** Puts the winner's work, with the sound tests of its rivals, on the task's own ref. */
export async function adoptWinner(context: JobContext): Promise<JobResults['adopt_winner']> {
  const { pool, custody } = context;
  const { winner = '', grid, entries = [] } = ownTask(context).contest ?? {};
  await custody.take();
  const [work, ...lenders] = await onOneBase(context, [winner, ...(grid ? lendersTo(grid, winner) : [])]);
  if (!work) throw new Error('The contest has no winner.');
  const added = [];
  let known = lenders.length > 0 ? await measureAt(context, work.commit) : new Map();
  for (const lender of lenders) {
    const more = await withTestsOf(context, work, lender, known);
    if (!more) continue;
    [work.commit, known] = [more.commit, more.measure];
    added.push(...more.added);
  }
  // What the task's own attempts had written stays too.
  const ref = ownWorkRef(context);
  const aside = `${ref}.before-entry-${entryNumberOf(taskOf(context.run, entries[0] ?? ''))}`;
  const earlier =
    ownTask(context).attempt.hasWork && !(await findCommit(pool.repo, aside)) && (await findCommit(pool.repo, ref));
  await changeRefs(pool.repo, [
    ...verifying(custody.holder),
    ...(earlier ? [`create ${aside} ${earlier}`] : []),
    `update ${ref} ${work.commit}`,
  ]);
  return { added: [...new Set(added)], diff: await diffOf(pool.repo, work.commit) };
}
