import type { ToolResult } from '../../../lib/agents/tool/tools.ts';
import { english } from '../../../lib/core/messages/index.ts';
import { failuresAmong, runSelected } from '../../../lib/project/checks/alone.ts';
import { failureOf } from '../../../lib/project/checks/blame.ts';
import { planChecks } from '../../../lib/project/checks/checks.ts';
import { readChange } from '../../../lib/project/checks/proof/change.ts';
import { relatedTests, selectionOf } from '../../../lib/project/checks/proof/selection.ts';
import { checkWork, termsOf } from '../../../lib/shared/jobs/check-work.ts';
import { checkContext, ownTask } from '../../../lib/shared/jobs/context.ts';
import { knownMeasure, treeOf } from '../../../lib/shared/jobs/measures.ts';
import { withWorktree } from '../../../lib/system/git/worktrees.ts';
import type { Subject } from './subject.ts';

const FOR_ALL = '`check` without an argument runs everything.';

/** Runs the files with tests that the work has changed, or that name what it has changed. */
async function runConcerned({ context, commit, base }: Subject): Promise<ToolResult> {
  const change = await readChange(context.pool.repo, base, commit);
  const checks = checkContext(context);
  return withWorktree(context.pool, 'trial', commit, async (worktree) => {
    const related = await relatedTests(worktree.path, change);
    const others = related.filter(({ path }) => !change.tests.some((own) => own.path === path));
    const selection = selectionOf([...change.tests, ...others]);
    if (!selection) return { ok: false, text: `Zeus found no test that concerns your files. ${FOR_ALL}` };
    const bench = { worktree, ...(await planChecks(worktree, null, checks)) };
    if (bench.installed?.ok === false) return { ok: false, text: bench.installed.output };

    const outcomes = await runSelected(bench, selection, checks);
    const before = await knownMeasure(context, await treeOf(context, base));
    const failed = await failuresAmong(bench, outcomes, (id, { name }) => !before?.get(name)?.failed.includes(id));
    const passed = outcomes.flatMap(({ seen }) => seen.passed).length;
    // What does not compile names no test.
    const unnamed = outcomes.filter((one) => !one.ok && one.seen.failed.length === 0);
    const failure = failureOf(failed.length > 0 ? failed : unnamed, false);
    const ran = `Ran only ${selection.map(({ path }) => path).join(', ')}. Tests that passed: ${passed}. ${FOR_ALL}`;
    return {
      ok: !failure && outcomes.length > 0,
      text: [ran, failure ? english(failure.detail) : ''].join('\n\n').trim(),
    };
  });
}

export const runChecksTool = (subject: Subject, scope?: string) => (scope ? runConcerned(subject) : runAll(subject));

async function runAll({ context, commit, base }: Subject): Promise<ToolResult> {
  const terms = { ...termsOf(ownTask(context), base), isMerged: false, isTrial: true };
  const { results, failure } = await withWorktree(context.pool, 'trial', commit, (copy) =>
    checkWork(context, copy, terms),
  );
  if (!failure && results.every(({ name }) => name === 'install'))
    return { ok: false, text: 'Zeus found no check to run in this project.' };
  const standing = (command: string, ok: boolean) =>
    ok ? 'passed' : failure?.checks?.includes(command) ? 'FAILED' : 'failed, as it did before this work';
  const lines = results.map(({ command, ok }) => `${command}: ${standing(command, ok)}`);
  return { ok: !failure, text: [lines.join('\n'), failure ? english(failure.detail) : ''].join('\n\n').trim() };
}
