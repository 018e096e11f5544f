import type { JobResults } from '../../core/rules/jobs.ts';
import { expectsTests, measureBase } from '../../project/checks/base.ts';
import { factsOf } from '../../project/checks/checks.ts';
import { because } from '../../project/checks/run-check.ts';
import { codeFiles } from '../../project/plans/plan-files.ts';
import { tipOf } from '../../system/git/git.ts';
import { withWorktree } from '../../system/git/worktrees.ts';
import { hostsForFollowUp, withKnownHosts } from '../folders/access.ts';
import { checkContext, type JobContext } from './context.ts';
import { measureOf, remember, treeOf } from './measures.ts';

interface Options {
  /** Has a clean worktree of the tip, and may commit. */
  first?(cwd: string, tip: string): Promise<void>;
  /** The kind can begin its tasks after the install, and have the checks measured beside them. */
  mayGoAhead?: boolean;
  /** The commit to measure, in place of the branch's tip. */
  base?: string;
}

/** Before any work is checked: measures the code that is there. */
export async function survey(
  context: JobContext,
  { first, mayGoAhead = false, base }: Options = {},
): Promise<JobResults['survey']> {
  const { run, rules, pool, home, emit } = context;
  const tip = base ?? (await tipOf(pool.repo, run.branch));
  const agents = rules.folder === 'created' ? [...run.agents.available, 'starter'] : run.agents.available;
  const files = await codeFiles(pool, tip);
  if (!run.readiness) emit({ type: 'surveyed', files: files.length, agents });

  return withWorktree(pool, 'clean', tip, async (worktree) => {
    await first?.(worktree.path, tip);
    const tree = await treeOf(context, base ?? `refs/heads/${run.branch}`);
    const checks = because('base', checkContext(context));
    // A follow-up's base is what agents have written. Any other is the repository's own, and shows which hosts it needs.
    const onlyHosts = run.readsOutsiders && run.line ? await hostsForFollowUp(home, run.dir) : undefined;
    const { stack, results, causes, hosts, putOff, slowestMs } = await measureBase(
      worktree,
      { ...checks, access: { ...checks.access, onlyHosts } },
      // An agent that reads outsiders' words may reach only the hosts that the base has used.
      { mayPutOff: mayGoAhead && !run.readiness && !run.readsOutsiders },
    );
    if (!putOff) await remember(context, tree, measureOf(results));
    return {
      project: { ...factsOf(stack, results), unmeasured: putOff },
      hasTests: expectsTests(stack, files),
      causes,
      hosts: await withKnownHosts(home, run.dir, hosts),
      slowestMs,
    };
  });
}
