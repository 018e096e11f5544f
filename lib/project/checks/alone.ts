// Runs a few tests without the rest of their suite. A test may pass alone and fail among others, so this never shows
// that work is sound.

import { hasName } from '../../core/rules/test-names.ts';
import { restoreFiles } from '../../system/git/restore-files.ts';
import { removeInside } from '../../system/machine/inside.ts';
import { diagnose } from './diagnostics/diagnose.ts';
import { firstLine, NO_VALUES } from './diagnostics/reading.ts';
import { testChecksOf } from './order.ts';
import { buildsAmong, filesHolding, narrowed, unselectedFiles, withTheirUsers } from './proof/selection.ts';
import { trialOf, type Workbench } from './proof/trials.ts';
import { lacksOnlyCoverage } from './results/coverage-demand.ts';
import { runChecks } from './round.ts';
import { type CheckContext, type Outcome, withDoing } from './run-check.ts';
import type { SelectedFile } from './stacks/stack.ts';

/** Each outcome has the command of its whole check. The worktree's files are those of its HEAD. */
export async function runSelected(
  { worktree, cwd, stack, commands }: Workbench,
  selection: SelectedFile[],
  context: CheckContext,
): Promise<Outcome[]> {
  const tests = testChecksOf(commands).filter(({ name }) => name !== 'verify');
  const wholeOf = (name: string | undefined) => tests.find((check) => check.name === name)?.command;
  const few = narrowed(tests, context.subfolder, selection);
  const hidden = await unselectedFiles(worktree.path, selection);
  for (const path of hidden) await removeInside(worktree.path, path);
  // The user knows a check by its whole command.
  const named = withDoing({ ...context, onResult() {} }, ({ command }) => ({
    command: wholeOf(few.find((one) => one.command === command)?.name) ?? command,
  }));
  const outcomes = await runChecks(cwd, stack, [...buildsAmong(commands, tests), ...few], named).finally(() =>
    restoreFiles(worktree, 'HEAD', hidden),
  );
  return outcomes.flatMap((outcome) => {
    const command = wholeOf(outcome.name);
    return command ? { ...outcome, command } : [];
  });
}

/** Runs the files that hold these tests, or nothing if one of them can't be found. */
export async function runAlone(bench: Workbench, ids: string[], context: CheckContext): Promise<Outcome[]> {
  const selection = await filesHolding(bench.worktree.path, ids);
  return selection ? runSelected(bench, selection, context) : [];
}

/** Whether the tests in these files pass, with those that build on them. False where that can't be told. */
export async function passAlone(bench: Workbench, paths: string[], context: CheckContext): Promise<boolean> {
  const selection = await withTheirUsers(bench.worktree.path, paths);
  const outcomes = selection ? await runSelected(bench, selection, context) : [];
  const listed = outcomes.flatMap(({ seen }) => [...seen.passed, ...seen.skipped]);
  const names = selection?.flatMap(({ path, names }) => (paths.includes(path) ? names.filter(Boolean) : [])) ?? [];
  const haveRun = listed.length > 0 && names.every((name) => listed.some((id) => hasName(id, name)));
  return haveRun && outcomes.every((one) => one.ok || lacksOnlyCoverage(one)) && failedIn(outcomes).size === 0;
}

/** The tests that a runner has listed as failed, each with what it printed. */
export function failedIn(outcomes: Outcome[]): Map<string, string> {
  const listed = new Set(outcomes.flatMap(({ failedCases = [] }) => failedCases.map(({ id }) => id)));
  return new Map([...trialOf([], outcomes, 0).failed].filter(([id]) => listed.has(id)));
}

/** Whether each of these tests fails in `alone`, and begins to say why as it did in the `whole` suite. */
export function failAlike(ids: string[], whole: Outcome, alone: Outcome[]): boolean {
  const [before, now] = [failedIn([whole]), failedIn(alone)];
  return ids.every((id) => now.has(id) && firstLine(now.get(id) ?? '') === firstLine(before.get(id) ?? ''));
}

/** The outcomes in which a wanted test fails, each telling only of those. A runner may have been told to exit well. */
export async function failuresAmong(
  { cwd }: Workbench,
  outcomes: Outcome[],
  isWanted: (id: string, outcome: Outcome) => boolean,
): Promise<Outcome[]> {
  const failures = outcomes.map(async (outcome): Promise<Outcome[]> => {
    const failed = [...failedIn([outcome])].filter(([id]) => isWanted(id, outcome));
    if (failed.length === 0) return [];
    if (!outcome.ok && failed.length === outcome.seen.failed.length) return [outcome];
    const complaints = failed.map(([test, message]) => ({ test, message, file: null, line: null, ...NO_VALUES }));
    const told = await diagnose(cwd, outcome.tail, complaints);
    return [{ ...outcome, ...told, ok: false, isOfTests: true, failures: failed.map(([id]) => id) }];
  });
  return (await Promise.all(failures)).flat();
}
