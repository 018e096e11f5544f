// Gives somebody else's work all that a task's gets on its way to the branch: checks, guards, proof and risks.

import type { JobResults } from '../../../lib/core/rules/jobs.ts';
import { specAs } from '../../../lib/core/rules/variants.ts';
import { readChange } from '../../../lib/project/checks/proof/change.ts';
import { risksOf } from '../../../lib/project/checks/risks/risks.ts';
import { filesOfChecks } from '../../../lib/project/checks/test-guard/changes.ts';
import { checkedIn } from '../../../lib/shared/jobs/check-work.ts';
import type { JobContext } from '../../../lib/shared/jobs/context.ts';
import { ownTask, ownWorkRef } from '../../../lib/shared/jobs/context.ts';
import { remember } from '../../../lib/shared/jobs/measures.ts';
import { commitTree, diffOf, tipOf } from '../../../lib/system/git/git.ts';
import { changeRefs, verifying } from '../../../lib/system/git/refs.ts';
import { moveWorktree, withWorktree } from '../../../lib/system/git/worktrees.ts';
import { checkWithHeadStart } from '../head-start.ts';
import { landedSnapshot } from '../landing/merge-task.ts';
import { examine } from '../proof/examine.ts';
import type { TaskWork } from '../proof/prove-work.ts';
import { workAt } from '../proof/prove-work.ts';
import { brokenPlaces } from './broken.ts';
import { changesToTests } from './changed-tests.ts';

/** Makes the branch's files the task's work: one commit on the base, however many their author has made. */
async function takeWork(context: JobContext): Promise<TaskWork> {
  const { run, pool, custody } = context;
  const { base = '' } = specAs(ownTask(context), 'verification') ?? {};
  await custody.take();
  const commit = await commitTree(pool.repo, `${await tipOf(pool.repo, run.branch)}^{tree}`, [base], 'The change');
  await changeRefs(pool.repo, [...verifying(custody.holder), `update ${ownWorkRef(context)} ${commit}`]);
  return workAt(context, commit);
}

export async function verify(context: JobContext): Promise<JobResults['check']> {
  const [{ pool }, task, work] = [context, ownTask(context), await takeWork(context)];
  const { base, commit } = work;
  return withWorktree(pool, 'clean', base, async (worktree) => {
    const snapshot = await landedSnapshot(context, task, worktree, base);
    await moveWorktree(pool, worktree, commit);
    const ran = await checkWithHeadStart(context, worktree, work, {
      base,
      verify: null,
      isMerged: false,
      isProved: true,
    });
    const bench = { ...ran, worktree };
    const change = await readChange(pool.repo, base, commit, filesOfChecks(pool.subfolder, ran.commands));
    if (!ran.failure) await remember(context, work.tree, ran.measure);

    const { failure, evidence } = ran.failure
      ? { failure: ran.failure, evidence: {} }
      : await examine(context, work, bench);
    const observed = [
      ...(failure ? await brokenPlaces(context, bench, change) : []),
      ...(await changesToTests(context, snapshot, { ...bench, commit, change }, failure === null)),
    ];
    return {
      ...{ failure, flaky: ran.flaky, project: ran.facts, checked: checkedIn(ran.results) },
      diff: await diffOf(pool.repo, commit),
      evidence: { ...evidence, observed, risks: await risksOf(pool.repo, base, commit, change) },
    };
  });
}
