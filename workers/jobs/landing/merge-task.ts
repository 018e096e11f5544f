// The steps that a task goes through to land, whether alone or in a batch.

import { mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { stackIn, verifyCheck } from '../../../lib/checks/checks.ts';
import { type Change, cutDiff, diffIn, examOf, isTest, statusesOf } from '../../../lib/checks/exam/changes.ts';
import { mendDependencies } from '../../../lib/checks/merge-dependencies.ts';
import { BrokenManifest } from '../../../lib/checks/packages.ts';
import { git } from '../../../lib/git/git.ts';
import { lostInJoining, pickFiles } from '../../../lib/git/merge.ts';
import { commitAs } from '../../../lib/git/own-commits.ts';
import { fromTop } from '../../../lib/git/project.ts';
import type { Worktree } from '../../../lib/git/worktree-list.ts';
import { checkContext, type JobContext, ownTask } from '../../../lib/jobs/context.ts';
import { changesCode, noChange } from '../../../lib/jobs/no-change.ts';
import { kindOf } from '../../../lib/kinds/index.ts';
import type { Gated } from '../../../lib/kinds/kind.ts';
import { inside } from '../../../lib/machine/inside.ts';
import { say } from '../../../lib/messages/index.ts';
import type { Landed } from '../../../lib/rules/jobs.ts';
import { MOST_PATHS } from '../../../lib/rules/lessons.ts';
import { DOCS, isIn, SPECS } from '../../../lib/rules/paths.ts';
import { makesPlan } from '../../../lib/rules/roles.ts';
import type { Failure } from '../../../lib/rules/state/attempt.ts';
import type { ProjectFacts } from '../../../lib/rules/state/project.ts';
import type { Exam, Task } from '../../../lib/rules/state/task.ts';
import { guardExam, type Passed } from './guard-exam.ts';
import { pastHooks } from './past-hooks.ts';

export interface Merged extends Pick<Passed, 'worktree' | 'commit' | 'changed'> {
  failure: null;
  tree: string;
  /** That of the commit before it. */
  exam: Exam;
}

/** The checks of the branch's tip, which the worktree holds. */
export async function landedExam(
  context: JobContext,
  { verify }: Task,
  worktree: Worktree,
  tip: string,
): Promise<Exam> {
  const stack = await stackIn(worktree.path, checkContext(context)).catch((error) =>
    error instanceof BrokenManifest ? null : Promise.reject(error),
  );
  const own = verify ? [verifyCheck(stack, verify)] : [];
  // A script that the task is to write is no part of its exam yet.
  const written = own.filter(({ definition = '' }) => !/\b(npm|pnpm|yarn|bun) /.test(definition));
  return examOf(tip, [...(stack?.checks ?? []), ...written]);
}

/** The staged tree with the files that the run's kind adds to it. */
async function withAdditions(context: JobContext, worktree: Worktree, tree: string): Promise<string> {
  const files = Object.entries((await kindOf(context.run).work.additions?.(context, worktree)) ?? {});
  for (const [path, text] of files) {
    const file = await inside(worktree.path, fromTop(context.pool, path));
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, text);
    await git(worktree.path, ['add', '--force', '--', file]);
  }
  return files.length > 0 ? git(worktree.path, ['write-tree']) : tree;
}

/** Makes the commit that would land the work on `ref`. The worktree goes from `tip` to that commit. */
export async function mergeTask(
  context: JobContext,
  worktree: Worktree,
  tip: string,
  ref: string,
): Promise<Merged | { failure: Failure }> {
  const [{ run, pool }, task] = [context, ownTask(context)];
  const exam = await landedExam(context, task, worktree, tip);
  const { tree: picked, conflicts } = await pickFiles(
    worktree.path,
    ref,
    mendDependencies(worktree, checkContext(context)),
  );
  if (conflicts) {
    const summary = say.check.conflict({ files: conflicts.slice(0, 5).join(', ') });
    return { failure: { kind: 'conflict', summary, detail: '' } };
  }
  const lost = task.joins ? await lostInJoining(pool.repo, tip, task.joins, picked) : [];
  if (lost.length > 0)
    return {
      failure: { kind: 'invalid', summary: say.pull.lostInMerge({ files: lost.slice(0, 20).join(', ') }), detail: '' },
    };
  const { failure, tree, message } = await pastHooks(context, worktree, await withAdditions(context, worktree, picked));
  if (failure) return { failure };
  const commit = await commitAs(pool.repo, run.manner, tree, task.joins ? [tip, task.joins] : [tip], message);
  const [changed] = await Promise.all([
    statusesOf(pool.repo, tip, commit),
    git(worktree.path, ['reset', '--soft', commit]),
  ]);
  const isEmpty = !makesPlan(task) && !task.mayBeEmpty && !task.joins && !changesCode(pool, [...changed.keys()]);
  return isEmpty ? { failure: noChange([]) } : { failure: null, worktree, commit, tree, changed, exam };
}

/** Lets merged work through, unless it changes its own exam without a ruling. */
export async function admit(
  context: JobContext,
  merged: Merged,
  { stack, commands }: Pick<Passed, 'stack' | 'commands'>,
  lost: Change[] = [],
): Promise<(Landed & { failure: null }) | { failure: Failure }> {
  const [{ pool }, task, { exam, commit, changed }] = [context, ownTask(context), merged];
  const { failure, diff } = await guardExam(context, task, exam, { ...merged, stack, commands }, lost);
  if (failure) return { failure };
  const specs = task.scenarios ? await diffIn(pool.repo, exam.commit, commit, fromTop(pool, SPECS)) : '';
  const hasTests = [...changed].some(([path, status]) => status !== 'D' && isTest(path));
  const own = [...changed].flatMap(([path, status]) => (status === 'D' || isIn(fromTop(pool, DOCS), path) ? [] : path));
  return {
    failure: null,
    commit,
    hasTests,
    changed: own.slice(0, MOST_PATHS),
    testDiff: cutDiff(`${specs}\n${diff}`.trim()),
  };
}

/** The last step, since a kind's gate may run the project. `results` are those of checks in this worktree. */
export async function pastGate(
  context: JobContext,
  tasks: Task[],
  worktree: Worktree,
  {
    stack,
    facts,
    results,
  }: Pick<Passed, 'stack'> & { facts: ProjectFacts; results: { command: string; ok: boolean }[] },
): Promise<Gated> {
  const ran = results.flatMap(({ command, ok }) => (ok ? command : []));
  const gated = stack && (await kindOf(context.run).work.gate?.(context, tasks, { worktree, stack, ran }, facts));
  return gated ?? { failure: null, project: facts };
}
