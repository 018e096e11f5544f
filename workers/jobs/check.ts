import { english } from '../../lib/core/messages/index.ts';
import type { JobResults } from '../../lib/core/rules/jobs.ts';
import { isPlanned } from '../../lib/core/rules/run.ts';
import type { Failure } from '../../lib/core/rules/state/attempt.ts';
import { variantOf } from '../../lib/core/rules/variants.ts';
import { isRefactoring, prove } from '../../lib/project/checks/proof/prove.ts';
import type { Command } from '../../lib/project/checks/stacks/stack.ts';
import { snapshotOf } from '../../lib/project/checks/test-guard/changes.ts';
import { checkWork, termsOf } from '../../lib/shared/jobs/check-work.ts';
import { checkContext, type JobContext, ownTask, ownWorkRef, withTaskWorktree } from '../../lib/shared/jobs/context.ts';
import { measureAt, remember } from '../../lib/shared/jobs/measures.ts';
import { git } from '../../lib/system/git/git.ts';
import type { Worktree } from '../../lib/system/git/worktree-list.ts';
import { withWorktree } from '../../lib/system/git/worktrees.ts';
import { guardEntry } from './contest/guard.ts';

/** The snapshot that a commit has failed. The next attempt is held to it. */
export async function failedSnapshot({ custody }: JobContext, commit: string, commands: Command[], failure: Failure) {
  await custody.keep(commit);
  return { ...snapshotOf(commit, commands), coversTests: failure.kind === 'test' };
}

/**
 * Checks a task's work by itself, beside other tasks, so that broken work never holds up the merge queue. The agent's
 * worktree is used only for the dependencies that it has installed. A pass in any other can stand for the landing's.
 */
export function check(context: JobContext): Promise<JobResults['check']> {
  const { run, rules, pool } = context;
  const [task, ref] = [ownTask(context), ownWorkRef(context)];
  const isClean = run.project.install === null;
  async function checkIn(worktree: Worktree): Promise<JobResults['check']> {
    const [commit = '', tree = '', base = ''] = (
      await git(worktree.path, ['rev-parse', 'HEAD', 'HEAD^{tree}', 'HEAD^'])
    ).split('\n');
    const ran = await checkWork(context, worktree, { ...termsOf(task), base, isMerged: false });
    const { results, commands, facts, failure, flaky } = ran;
    const checked = results.filter(({ name }) => name !== 'install').map(({ command, ok }) => ({ command, ok }));
    if (failure) return { failure, checked, flaky, snapshot: await failedSnapshot(context, commit, commands, failure) };
    if (isClean) await remember(context, tree, ran.measure);
    const result = { failure, checked, flaky, passed: isClean ? { tree, facts } : undefined };
    if (variantOf(task).delivers === 'entry')
      return { ...result, failure: await guardEntry(context, base, commit, ran.measure) };
    // Where there is an app to serve, its scenarios are the evidence.
    if (!isPlanned(task) || task.testGuard.waived || (rules.startsApp && facts.start !== null)) return result;
    if (isRefactoring(english(task.title))) return { ...result, isRefactoring: true };
    const subject = { ...ran, worktree, work: commit, base, onBase: () => measureAt(context, base) };
    return {
      ...result,
      proof: (await prove({ ...subject, budgetMs: run.settings.limits.proofMs }, checkContext(context))) ?? undefined,
    };
  }

  return isClean ? withWorktree(pool, 'clean', ref, checkIn) : withTaskWorktree(context, ref, checkIn);
}
