// The proof of a task's work. It is measured once for each tree, by whichever job first needs it.

import type { Proof, Review } from '../../../lib/core/rules/state/proof.ts';
import type { Task } from '../../../lib/core/rules/state/task.ts';
import { planChecks } from '../../../lib/project/checks/checks.ts';
import { readChange } from '../../../lib/project/checks/proof/change.ts';
import { proofOf, untriedTests } from '../../../lib/project/checks/proof/claims.ts';
import { detailsOf } from '../../../lib/project/checks/proof/details.ts';
import type { Measured } from '../../../lib/project/checks/proof/measure.ts';
import { measureChange, withoutTrials } from '../../../lib/project/checks/proof/measure.ts';
import type { Times } from '../../../lib/project/checks/proof/quickest.ts';
import { mayBeAnywhere, mayNeedProof, needsTrials, type Subject } from '../../../lib/project/checks/proof/subject.ts';
import type { Workbench } from '../../../lib/project/checks/proof/trials.ts';
import type { Seen } from '../../../lib/project/checks/results/seen.ts';
import { digestOf } from '../../../lib/project/checks/stacks/stack.ts';
import { comparedWith } from '../../../lib/shared/jobs/check-work.ts';
import type { JobContext } from '../../../lib/shared/jobs/context.ts';
import { checkContext, ownTask } from '../../../lib/shared/jobs/context.ts';
import { findJson, saveJson } from '../../../lib/shared/jobs/json-artifacts.ts';
import type { Measure } from '../../../lib/shared/jobs/measures.ts';
import { measureAt, quietly } from '../../../lib/shared/jobs/measures.ts';
import { gitAbout } from '../../../lib/system/git/git.ts';
import { withWorktree } from '../../../lib/system/git/worktrees.ts';

interface Checked {
  now: [string, Seen][];
  times: Times;
}

/** A task's work: one commit on its base. */
export interface TaskWork {
  commit: string;
  tree: string;
  base: string;
}

export async function workAt({ pool }: JobContext, revision: string): Promise<TaskWork> {
  const [commit = '', tree = '', base = ''] = (
    await gitAbout(revision, pool.repo, ['rev-parse', revision, `${revision}^{tree}`, `${revision}^`])
  ).split('\n');
  return { commit, tree, base };
}

/** Keeps what the checks have shown on the work, for the job that proves it. */
export const keepChecked = (context: JobContext, { tree }: TaskWork, measure: Measure, times: Times) =>
  saveJson(context, `tests-${tree}.json.gz`, { now: [...measure], times } satisfies Checked);

/** A worktree that no agent touches, at a commit, ready for its tests. */
export const withWorkbench = <T>(context: JobContext, commit: string, use: (bench: Workbench) => Promise<T>) =>
  withWorktree(context.pool, 'clean', commit, async (worktree) =>
    use({ worktree, ...(await planChecks(worktree, ownTask(context).verify, quietly(context))) }),
  );

/** What `keepChecked` has kept, and the tests that pass by it. */
export async function readChecked(context: JobContext, artifact = ownTask(context).evidence.checked?.artifact) {
  const { now = [], times = {} } = (await findJson<Checked>(context, artifact)) ?? {};
  return { now: new Map(now), times, passing: now.flatMap(([, { passed }]) => passed) };
}

/** The change that a task's work makes, and where its proof is kept. */
export async function changeOf(context: JobContext, work: TaskWork, checkFiles?: string[]) {
  const { run, pool } = context;
  const { verify, evidence } = ownTask(context);
  const [isRefactoring, base] = [evidence.declared?.isRefactoring ?? false, comparedWith(evidence, work.base)];
  const change = await readChange(pool.repo, base, work.commit, checkFiles);
  const digest = digestOf(base, work.tree, String(isRefactoring), verify ?? '').slice(0, 40);
  const [name, details] = [`proof-${digest}.json.gz`, `lines-${digest}.json.gz`];
  return {
    ...{ base, details },
    subject: { change, isRefactoring, budgetMs: run.settings.limits.proofMs, hasVerify: verify !== null },
    find: () => findJson<Measured>(context, name),
    async keep(measured: Measured): Promise<void> {
      await saveJson(context, details, detailsOf(change, measured));
      await saveJson(context, name, measured);
    },
  };
}

/** Returns what makes the proof, once the reviewer's word is there. A job that has the work checked out gives `bench`. */
export async function measureWork(
  context: JobContext,
  work: TaskWork,
  { artifact, checkFiles, pages = [] }: NonNullable<Task['evidence']['checked']>,
  bench?: Workbench,
): Promise<(review: Review | undefined) => Promise<Proof>> {
  const { testGuard, evidence } = ownTask(context);
  const { base, details, subject: asked, find, keep } = await changeOf(context, work, checkFiles);
  const [{ declared = {} }, { change }] = [evidence, asked];
  const { now, times, passing } = await readChecked(context, artifact);
  const subjectOf = async (): Promise<Subject> => ({ ...asked, before: await measureAt(context, base), now, times });

  async function measure(subject: Subject): Promise<Measured> {
    const on = (one: Workbench) => measureChange(subject, one, checkContext(context));
    const measured = !needsTrials(subject)
      ? withoutTrials(change)
      : await (bench ? on(bench) : withWorkbench(context, work.commit, on));
    await keep(measured);
    return measured;
  }

  const first = mayNeedProof(change) ? ((await find()) ?? (await measure(await subjectOf()))) : withoutTrials(change);
  const played = pages.flatMap(({ title, isProof }) => (title ? { title, isProof: isProof ?? false } : []));
  return async (review) => {
    const inputs = { measured: first, change, passing, played, flaky: testGuard.flaky ?? [], declared, review };
    // The trials end once some test notices, and one that reads a changed fixture may be anywhere.
    const named = first.isCutOff ? [] : untriedTests(inputs);
    const subject = named.length > 0 ? { ...(await subjectOf()), named } : null;
    const measured = subject && mayBeAnywhere(subject) ? await measure(subject) : first;
    return { ...proofOf({ ...inputs, measured }), details: mayNeedProof(change) ? details : undefined };
  };
}
