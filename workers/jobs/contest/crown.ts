import { beyond } from '../../../lib/checks/results/seen.ts';
import { commitTree, diffOf, findCommit, git } from '../../../lib/git/git.ts';
import { changeRefs, verifying } from '../../../lib/git/refs.ts';
import { withWorktree } from '../../../lib/git/worktrees.ts';
import { checkWork } from '../../../lib/jobs/check-work.ts';
import { type JobContext, ownTask, ownWorkRef } from '../../../lib/jobs/context.ts';
import { type Measure, measureAt } from '../../../lib/jobs/measures.ts';
import { lendersTo } from '../../../lib/rules/contests/ranking.ts';
import type { JobResults } from '../../../lib/rules/jobs.ts';
import { taskOf } from '../../../lib/rules/run.ts';
import { type EntryWork, onOneBase } from './entries.ts';
import { lendTests } from './lend-tests.ts';

const passedIn = (measure: Measure) => [...measure.values()].flatMap(({ passed }) => passed);

/** The work with the lender's tests, unless that fails a check, loses a test or adds none. */
async function withTestsOf(context: JobContext, work: EntryWork, lender: EntryWork, known: Measure) {
  const { pool, run } = context;
  return withWorktree(pool, 'clean', work.commit, async (worktree) => {
    const added = await lendTests(context, worktree, work, lender, taskOf(run, lender.key).entry?.number ?? 0);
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
export async function crown(context: JobContext): Promise<JobResults['crown']> {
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
  const aside = `${ref}.before-entry-${taskOf(context.run, entries[0] ?? '').entry?.number}`;
  const earlier =
    ownTask(context).attempt.hasWork && !(await findCommit(pool.repo, aside)) && (await findCommit(pool.repo, ref));
  await changeRefs(pool.repo, [
    ...verifying(custody.holder),
    ...(earlier ? [`create ${aside} ${earlier}`] : []),
    `update ${ref} ${work.commit}`,
  ]);
  return { added: [...new Set(added)], diff: await diffOf(pool.repo, work.commit) };
}
