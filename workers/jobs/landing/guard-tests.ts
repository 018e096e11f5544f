// No agent passes a check by changing the check. Work that passes is held against each test snapshot that it had to pass.

import { isSame, say } from '../../../lib/core/messages/index.ts';
import { sentences } from '../../../lib/core/messages/message.ts';
import { failingChecks } from '../../../lib/core/rules/checks.ts';
import { SPECS } from '../../../lib/core/rules/paths.ts';
import type { Failure } from '../../../lib/core/rules/state/attempt.ts';
import type { Task, TestSnapshot } from '../../../lib/core/rules/state/task.ts';
import { verifyCheck } from '../../../lib/project/checks/checks.ts';
import { isSetting, isTest } from '../../../lib/project/checks/file-kinds.ts';
import { areSlow } from '../../../lib/project/checks/memory/measure.ts';
import { lacksOnlyCoverage } from '../../../lib/project/checks/results/coverage-demand.ts';
import { lostTests, newFailures, type Seen } from '../../../lib/project/checks/results/seen.ts';
import { runChecks } from '../../../lib/project/checks/round.ts';
import { because, type Outcome } from '../../../lib/project/checks/run-check.ts';
import type { Stack } from '../../../lib/project/checks/stacks/detect.ts';
import { type Command, digestOf } from '../../../lib/project/checks/stacks/stack.ts';
import {
  changeOfLost,
  changesOfChecks,
  changesOfFiles,
  cutDiff,
  diffIn,
  type GuardedChange,
  statusesOf,
} from '../../../lib/project/checks/test-guard/changes.ts';
import { checkContext, type JobContext, ownTask } from '../../../lib/shared/jobs/context.ts';
import { type Measure, measureAt } from '../../../lib/shared/jobs/measures.ts';
import { changedPaths } from '../../../lib/system/git/git.ts';
import { fromTop } from '../../../lib/system/git/project.ts';
import type { Worktree } from '../../../lib/system/git/worktree-list.ts';
import { projectIn } from '../../../lib/system/git/worktrees.ts';
import { removeInside } from '../../../lib/system/machine/inside.ts';
import { isHarmless, requiredBy, withOldFiles } from './old-tests.ts';

const MOST_NAMED = 5;

/** The merged work, which is in the worktree and has passed these checks. */
export interface Passed {
  worktree: Worktree;
  commit: string;
  /** The status of each path that it changes. */
  changed: Map<string, string>;
  stack: Stack | null;
  commands: Command[];
}

/** Every old test has run, and only the new code lacks coverage. A setting, though, may have lowered the demand. */
const missesOnlyNewTests = (paths: string[], before: Seen | undefined, now: Outcome) =>
  paths.every((path) => isTest(path) && !isSetting(path)) &&
  lacksOnlyCoverage(now) &&
  before !== undefined &&
  before.listed > 0 &&
  now.seen.failed.length + lostTests(before, now.seen).length === 0;

/** Runs the checks once more with some files as the test snapshot had them. */
async function failsWithout(
  context: JobContext,
  snapshot: TestSnapshot,
  paths: string[],
  passed: Passed,
): Promise<GuardedChange[]> {
  const { run, pool } = context;
  const { worktree, commit, stack, commands } = passed;
  const cwd = projectIn(worktree, pool);
  // The tester tells the project's tools to leave its specs alone. Without that setting they have to be gone.
  await removeInside(worktree.path, fromTop(pool, SPECS));
  const required = requiredBy(context, snapshot, commands);
  const checks = because('old_tests', { ...checkContext(context), onResult() {} });
  const addition = { from: snapshot.commit, commit, paths };
  if (
    (await areSlow(worktree, { cwd, stack, commands, unprepared: [] }, checks)) &&
    (await isHarmless(context, addition, { worktree, cwd, stack, commands: required }, checks))
  )
    return [];
  const results = await withOldFiles(worktree, addition, () => runChecks(cwd, stack, required, checks));
  const known = results.some((one) => !one.ok && (failingChecks(run).includes(one.name) || lacksOnlyCoverage(one)))
    ? await measureAt(context, `refs/heads/${run.branch}`)
    : null;
  const failed = results.find((result) => {
    const before = known?.get(result.name);
    return newFailures(before, result.seen).length > 0 && !missesOnlyNewTests(paths, before, result);
  });
  if (!failed) return [];
  const diff = await diffIn(pool.repo, snapshot.commit, commit, ...paths);
  return [
    {
      what: say.check.workCorrectsTests({ command: failed.command, paths: paths.join(', ') }),
      diff,
      file: paths[0],
      kind: 'correction',
    },
  ];
}

export async function changesTo(
  context: JobContext,
  landed: TestSnapshot,
  failed: TestSnapshot[],
  passed: Passed,
): Promise<GuardedChange[]> {
  const { pool } = context;
  const { commit, changed: own, stack, commands } = passed;
  const { verify } = ownTask(context);
  // After an install that was broken before the run, no check has run, and none has been removed.
  const checks = [...commands, ...(stack?.checks ?? []), ...(verify ? [verifyCheck(stack, verify)] : [])];
  const changes = changesOfChecks(landed, checks);
  const against = async (snapshot: TestSnapshot, paths: Map<string, string>) => {
    const { changes: found, doubtful } = await changesOfFiles(pool, snapshot, commit, paths);
    changes.push(...found);
    for (const paths of doubtful) changes.push(...(await failsWithout(context, snapshot, paths, passed)));
  };
  await against(landed, own);

  for (const snapshot of failed) {
    // What other tasks have landed since that attempt is not this one's doing.
    const then = new Set(await changedPaths(pool.repo, `${snapshot.commit}^`, snapshot.commit));
    const since = [...(await statusesOf(pool.repo, snapshot.commit, commit))];
    const added = snapshot.checks.filter(({ name }) => !landed.checks.some((check) => check.name === name));
    changes.push(...changesOfChecks({ ...snapshot, checks: added }, checks));
    await against(snapshot, new Map(since.filter(([path]) => own.has(path) || then.has(path))));
  }
  return changes.filter(({ what }, index) => changes.findIndex((other) => isSame(other.what, what)) === index);
}

/** The tests that ran on the base and no longer do. */
export async function lostSince(
  context: JobContext,
  base: string,
  now: { commands: Command[]; measure: Measure },
): Promise<GuardedChange[]> {
  const { waived = [] } = ownTask(context).testGuard;
  const checks = now.commands.filter(({ provesLittle, command }) => !provesLittle && !waived.includes(command));
  const known = checks.length > 0 ? await measureAt(context, base) : null;
  return checks.flatMap(({ name, command }) => {
    const [before, after] = [known?.get(name), now.measure.get(name)];
    const lost = before && after ? lostTests(before, after) : [];
    return lost.length > 0 ? changeOfLost(command, lost) : [];
  });
}

/** The failure of work that changes its test snapshot without a ruling, or else the diff that a ruling has allowed. */
export async function guardTests(
  context: JobContext,
  { testGuard: { failed: snapshots = [], ruling } }: Task,
  landed: TestSnapshot,
  passed: Passed,
  lost: GuardedChange[],
): Promise<{ failure: Failure | null; diff: string }> {
  const changes = [...(await changesTo(context, landed, snapshots, passed)), ...lost];
  const whole = changes.map((change) => change.diff).join('\n');
  const diff = cutDiff(whole);
  // By its lines alone, so that it is the same change after another task has landed.
  const gist = digestOf(...(whole.match(/^[-+].*/gm) ?? []));
  const isHollow = changes.some(({ kind }) => kind === 'hollow');
  const isAllowed = ruling?.of ? ruling.of === gist : ruling && changes.every(({ kind }) => kind === 'correction');
  if (changes.length === 0 || (isAllowed && !isHollow)) return { failure: null, diff };

  const summary = sentences(
    ...changes.slice(0, MOST_NAMED).map(({ what }) => what),
    ...(changes.length > MOST_NAMED ? [say.check.moreChanges({ count: changes.length - MOST_NAMED })] : []),
    say.check.onlyByRuling,
  );
  return { failure: { kind: isHollow ? 'invalid' : 'test_change', summary, detail: diff, gist }, diff };
}
