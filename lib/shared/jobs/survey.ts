import type { JobResults } from '../../core/rules/jobs.ts';
import { excused } from '../../project/checks/blame.ts';
import { factsOf, planChecks, runChecks } from '../../project/checks/checks.ts';
import { keepPass, keptPass } from '../../project/checks/passes.ts';
import { isTest } from '../../project/checks/test-guard/changes.ts';
import { codeFiles } from '../../project/plans/plan-files.ts';
import { tipOf } from '../../system/git/git.ts';
import { withWorktree } from '../../system/git/worktrees.ts';
import { checkContext, type JobContext } from './context.ts';
import { measureOf, remember, treeOf } from './measures.ts';

/** Before the first task: measures the code that is there. `first` has a clean worktree of the tip, and may commit. */
export async function survey(
  context: JobContext,
  first?: (cwd: string, tip: string) => Promise<void>,
): Promise<JobResults['survey']> {
  const { run, rules, pool, home, emit } = context;
  const tip = await tipOf(pool.repo, run.branch);
  const agents = rules.folder === 'created' ? [...run.agents.available, 'starter'] : run.agents.available;
  const files = await codeFiles(pool, tip);
  emit({ type: 'surveyed', files: files.length, agents });

  return withWorktree(pool, 'clean', tip, async (worktree) => {
    await first?.(worktree.path, tip);
    const tree = await treeOf(context, `refs/heads/${run.branch}`);
    const checks = { ...checkContext(context), broken: 'any' as const, isBase: true };
    const { cwd, stack, installed, commands } = await planChecks(worktree, null, checks);
    const subject = checks.isGuest && commands.length > 0 && [run.dir, tree, commands];
    const kept = subject && (await keptPass(home, subject));
    for (const outcome of kept || []) checks.onResult(outcome);
    const ran = kept || (await runChecks(cwd, stack, commands, checks));
    if (subject && !kept) await keepPass(home, subject, ran);

    const results = [...(installed ? [installed] : []), ...ran].map(excused);
    await remember(context, tree, measureOf(results));
    const hasTests = files.some(isTest) || Boolean(stack?.skipped.some(({ why }) => why === 'needs_ci'));
    return { project: factsOf(stack, results), hasTests };
  });
}
