// Most changes add to a file of tests. A slow suite is spared a second run if those files gain only tests, and pass by
// themselves as they were.

import type { TestSnapshot } from '../../../lib/core/rules/state/task.ts';
import { passAlone } from '../../../lib/project/checks/alone.ts';
import type { Workbench } from '../../../lib/project/checks/proof/trials.ts';
import { because, type CheckContext } from '../../../lib/project/checks/run-check.ts';
import { type Command, digestOf } from '../../../lib/project/checks/stacks/stack.ts';
import {
  changesOfFiles,
  gainOnlyTests,
  snapshotOf,
  statusesOf,
} from '../../../lib/project/checks/test-guard/changes.ts';
import { type JobContext, ownTask } from '../../../lib/shared/jobs/context.ts';
import { findJson, saveJson } from '../../../lib/shared/jobs/json-artifacts.ts';
import { treeOf } from '../../../lib/shared/jobs/measures.ts';
import { restoreFiles } from '../../../lib/system/git/restore-files.ts';
import type { Worktree } from '../../../lib/system/git/worktree-list.ts';
import { type TaskWork, withWorkbench } from '../proof/prove-work.ts';

/** Files that the work in `commit` has otherwise than `from`. */
interface Addition {
  from: string;
  commit: string;
  paths: string[];
}

export function requiredBy(context: JobContext, snapshot: TestSnapshot, commands: Command[]): Command[] {
  const { waived = [] } = ownTask(context).testGuard;
  return commands.filter(
    ({ name, command }) => snapshot.checks.some((check) => check.name === name) && !waived.includes(command),
  );
}

export async function withOldFiles<T>(worktree: Worktree, { from, commit, paths }: Addition, use: () => Promise<T>) {
  await restoreFiles(worktree, from, paths);
  const result = await use();
  await restoreFiles(worktree, commit, paths);
  return result;
}

/** A pass is kept with the run, since it may be measured long before a landing asks. */
export async function isHarmless(
  context: JobContext,
  addition: Addition,
  bench: Workbench,
  checks: CheckContext,
): Promise<boolean> {
  const { from, commit, paths } = addition;
  const trees = [await treeOf(context, from), await treeOf(context, commit)];
  const commands = bench.commands.flatMap(({ name, command }) => (name === 'verify' ? [] : command));
  const name = `harmless-${digestOf(...trees, ...paths, ...commands).slice(0, 40)}.json.gz`;
  if (await findJson(context, name)) return true;
  const hasPassed =
    (await gainOnlyTests(context.pool.repo, from, commit, paths)) &&
    (await withOldFiles(bench.worktree, addition, () => passAlone(bench, paths, checks)));
  checks.signal.throwIfAborted();
  if (hasPassed) await saveJson(context, name, true);
  return hasPassed;
}

/** Finds out beforehand what the work's landing will ask, for a job that is waiting for something else. */
export async function tryAdditions(
  context: JobContext,
  { base, commit }: TaskWork,
  checks: CheckContext,
): Promise<void> {
  const { pool } = context;
  const { doubtful } = await changesOfFiles(
    pool,
    snapshotOf(base, []),
    commit,
    await statusesOf(pool.repo, base, commit),
  );
  for (const paths of doubtful) {
    if (!(await gainOnlyTests(pool.repo, base, commit, paths))) continue;
    await withWorkbench(context, commit, (bench) => {
      const commands = requiredBy(context, snapshotOf(base, bench.commands), bench.commands);
      return isHarmless(context, { from: base, commit, paths }, { ...bench, commands }, because('old_tests', checks));
    });
  }
}
