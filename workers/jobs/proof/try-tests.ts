// Runs the tests that a reviewer has left, on the work and on its base, and adds the sound ones to the work.

import { mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { JobResults } from '../../../lib/core/rules/jobs.ts';
import { isShown } from '../../../lib/core/rules/state/proof.ts';
import { givesVerdict } from '../../../lib/core/rules/variants.ts';
import { testChecksOf } from '../../../lib/project/checks/order.ts';
import type { RunTests } from '../../../lib/project/checks/proof/reviewer-tests.ts';
import { tryTests } from '../../../lib/project/checks/proof/reviewer-tests.ts';
import { buildsAmong } from '../../../lib/project/checks/proof/selection.ts';
import type { Workbench } from '../../../lib/project/checks/proof/trials.ts';
import { Trials } from '../../../lib/project/checks/proof/trials.ts';
import { runChecks } from '../../../lib/project/checks/round.ts';
import { snapshotOf } from '../../../lib/project/checks/test-guard/changes.ts';
import type { JobContext } from '../../../lib/shared/jobs/context.ts';
import { checkContext, ownTask, ownWorkRef } from '../../../lib/shared/jobs/context.ts';
import { findJson } from '../../../lib/shared/jobs/json-artifacts.ts';
import { quietly } from '../../../lib/shared/jobs/measures.ts';
import { commitTree, diffOf, git, LITERAL } from '../../../lib/system/git/git.ts';
import { changeRefs, verifying } from '../../../lib/system/git/refs.ts';
import { inside } from '../../../lib/system/machine/inside.ts';
import type { TaskWork } from './prove-work.ts';
import { measureWork, readChecked, withWorkbench, workAt } from './prove-work.ts';

/** The commit of the work with these files. The worktree is left at it. */
async function adding(
  { pool }: JobContext,
  { worktree }: Workbench,
  { base }: TaskWork,
  files: Map<string, string>,
): Promise<string> {
  for (const [path, text] of files) {
    await mkdir(await inside(worktree.path, dirname(path)), { recursive: true });
    await writeFile(await inside(worktree.path, path), text);
  }
  await git(worktree.path, ['add', '--', ...files.keys()], LITERAL);
  const commit = await commitTree(pool.repo, await git(worktree.path, ['write-tree']), [base], 'Work');
  await git(worktree.path, ['reset', '--soft', commit]);
  return commit;
}

/** Whether the linters and type checks that pass on the work still do. Its author is not sent back for a reviewer's style. */
async function isTidy(context: JobContext, { cwd, stack, commands }: Workbench): Promise<boolean> {
  const passed = ownTask(context).attempt.checked?.flatMap(({ command, ok }) => (ok ? command : [])) ?? [];
  const tests = testChecksOf(commands);
  const others = commands.filter((check) => !tests.includes(check) && passed.includes(check.command));
  return (await runChecks(cwd, stack, others, { ...quietly(context), broken: [] })).every(({ ok }) => ok);
}

function runnerOn(context: JobContext, bench: Workbench): RunTests {
  return async (version, selection) => {
    const trials = new Trials(bench, checkContext(context));
    trials.use(trials.checks, buildsAmong(bench.commands, trials.checks));
    const trial = await trials.begin(selection, version);
    await trials.end();
    return trial;
  };
}

export async function tryOfferedTests(context: JobContext): Promise<JobResults['try_tests']> {
  const { pool, custody } = context;
  const { offered, checked, review, proof } = ownTask(context).evidence;
  await custody.take();
  const work = await workAt(context, ownWorkRef(context));
  const written = new Map(await findJson<[string, string][]>(context, offered?.artifact));
  const onBase: RunTests = (...trial) =>
    withWorkbench(context, work.base, (bench) => runnerOn(context, bench)(...trial));

  return withWorkbench(context, work.commit, async (bench) => {
    const { usable, failures } = await tryTests(
      written,
      (await readChecked(context)).passing,
      runnerOn(context, bench),
      onBase,
    );
    const files = new Map([...written].filter(([path]) => usable.includes(path)));
    const commit = files.size > 0 && (await adding(context, bench, work, files));
    if (!commit || (failures.length === 0 && !(await isTidy(context, bench)))) return { failures: [], added: [] };
    await changeRefs(pool.repo, [...verifying(custody.holder), `update ${ownWorkRef(context)} ${commit}`]);
    const result = { failures, added: usable, diff: await diffOf(pool.repo, commit) };
    if (failures.length > 0) {
      await custody.keep(commit);
      return { ...result, snapshot: snapshotOf(commit, bench.commands) };
    }
    // The reviewer's tests may show what the author's did not, if they land with the work.
    if (!checked || givesVerdict(ownTask(context)) || proof?.claims.every(isShown)) return result;
    const proofAfter = await measureWork(context, await workAt(context, commit), checked, bench);
    return { ...result, proof: await proofAfter(review) };
  });
}
