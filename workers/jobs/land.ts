import { SPECS } from '../../lib/documents/paths.ts';
import type { JobResults } from '../../lib/rules/jobs.ts';
import type { Exam, Task } from '../../lib/rules/task.ts';
import { changesCode, noChange } from '../../lib/workflows/no-change.ts';
import { checkFailure, checkProject, planChecks, stackIn, verifyCheck } from '../../lib/workspace/checks.ts';
import { cutDiff, diffIn, examOf, isTest, statusesOf } from '../../lib/workspace/exam/changes.ts';
import { commitTree, git, tipOf } from '../../lib/workspace/git.ts';
import { mergeFiles } from '../../lib/workspace/merge.ts';
import { mendDependencies } from '../../lib/workspace/merge-dependencies.ts';
import { BrokenManifest } from '../../lib/workspace/packages.ts';
import { fromTop } from '../../lib/workspace/project.ts';
import { landedTasks, landingMessage } from '../../lib/workspace/refs.ts';
import type { Worktree } from '../../lib/workspace/worktree-list.ts';
import { withWorktree } from '../../lib/workspace/worktrees.ts';
import { checkContext, type JobContext, ownTask, ownWorkRef } from '../job-context.ts';
import { failedExam } from './check.ts';
import { guardExam } from './guard-exam.ts';

type Landing = JobResults['land'];

/** Merges a task's work onto the branch's tip, checks the merged tree, and moves the branch by compare-and-swap. */
export async function land(context: JobContext): Promise<Landing> {
  const { run, pool } = context;
  const task = ownTask(context);
  await context.custody.take();
  const earlier = (await landedTasks(run))[task.key];
  const tip = await tipOf(pool.repo, run.branch);
  const landing = await withWorktree(pool, 'clean', tip, async (worktree): Promise<Landing> => {
    if (!earlier || earlier.commit === task.redoOf) return mergeAndCheck(context, task, worktree, tip);
    // The branch was moved, and the worker was lost before it could say so.
    const { facts } = await checkProject(worktree, null, checkContext(context));
    return { failure: null, commit: earlier.commit, project: facts };
  });
  if (!landing.failure) await git(pool.repo, ['update-ref', '-d', ownWorkRef(context)]);
  return landing;
}

async function mergeAndCheck(context: JobContext, task: Task, worktree: Worktree, tip: string): Promise<Landing> {
  const { run, pool } = context;
  const exam = await landedExam(context, task, worktree, tip);
  const { tree, conflicts } = await mergeFiles(
    worktree.path,
    ownWorkRef(context),
    mendDependencies(worktree, checkContext(context)),
  );
  if (conflicts) {
    const summary = `The work conflicts with what has landed since, in ${conflicts.slice(0, 5).join(', ')}.`;
    return { failure: { kind: 'conflict', summary, detail: '' } };
  }
  const commit = await commitTree(pool.repo, tree, [tip], landingMessage(run, task));
  const landing =
    task.role === 'planner'
      ? { failure: null, commit, project: null }
      : await examine(context, task, worktree, exam, { commit, tree });
  if (landing.failure) return landing;
  await context.custody.move(tip, commit);
  return landing;
}

/** The checks of the branch's tip, which the worktree holds. */
async function landedExam(context: JobContext, { verify }: Task, worktree: Worktree, tip: string): Promise<Exam> {
  const stack = await stackIn(worktree.path, checkContext(context)).catch((error) =>
    error instanceof BrokenManifest ? null : Promise.reject(error),
  );
  const own = verify ? [verifyCheck(stack, verify)] : [];
  // A script that the task is to write is no part of its exam yet.
  const written = own.filter(({ definition = '' }) => !/\b(npm|pnpm|yarn|bun) /.test(definition));
  return examOf(tip, [...(stack?.checks ?? []), ...written]);
}

async function examine(
  context: JobContext,
  task: Task,
  worktree: Worktree,
  exam: Exam,
  { commit, tree }: { commit: string; tree: string },
): Promise<Landing> {
  const { run, pool } = context;
  const changed = await statusesOf(pool.repo, exam.commit, commit);
  if (!task.mayBeEmpty && !changesCode(pool, [...changed.keys()])) return { failure: noChange([]) };
  await git(worktree.path, ['reset', '--quiet', commit]);
  // When nothing has landed since the task's own checks, these are the very files that passed them.
  const { facts, results, stack, commands } =
    task.passed?.tree === tree
      ? { ...(await planChecks(worktree, task.verify, checkContext(context))), facts: task.passed.facts, results: [] }
      : await checkProject(worktree, task.verify, checkContext(context));
  const failure = checkFailure(results, run.brokenBefore, 'after the merge');
  if (failure) return { failure, exam: await failedExam(context, commit, commands, failure) };
  const guarded = await guardExam(context, task, exam, { worktree, commit, changed, stack, commands });
  if (guarded.failure) return { failure: guarded.failure };
  const specs = task.scenarios ? await diffIn(pool.repo, exam.commit, commit, fromTop(pool, SPECS)) : '';
  const hasTests = [...changed].some(([path, status]) => status !== 'D' && isTest(path));
  return { failure: null, commit, project: facts, hasTests, testDiff: cutDiff(`${specs}\n${guarded.diff}`.trim()) };
}
