import type { Task } from '../../core/rules/state/task.ts';
import { affectedChecks } from '../../project/checks/affected.ts';
import { excused, failureOf, hasNewDiagnostics, told, weigh } from '../../project/checks/blame.ts';
import type { Planned } from '../../project/checks/checks.ts';
import { factsOf, planChecks, type Verify } from '../../project/checks/checks.ts';
import { awaitsSlowRound, checkPlanned, type Watcher } from '../../project/checks/memory/measure.ts';
import { because, type Outcome } from '../../project/checks/run-check.ts';
import { changedPaths } from '../../system/git/git.ts';
import { fromProject } from '../../system/git/project.ts';
import type { Worktree } from '../../system/git/worktree-list.ts';
import { type Checking, checkContext } from './context.ts';
import { knownMeasure, type Measure, measureAt, measureOf, treeOf } from './measures.ts';
import { secondLook } from './second-look.ts';

export interface Terms extends Pick<Watcher, 'onSlowRound'> {
  /** The commit that the worktree's files are compared with. */
  base: string;
  verify: Verify;
  isMerged: boolean;
  /** The commands whose failure a person has accepted. */
  waived?: string[];
  /** No failed test is excused for being an old one. */
  isStrict?: boolean;
  /** Nobody will be blamed, so nothing is tried twice and nobody is told. */
  isTrial?: boolean;
  /** A whole round will follow before the work lands, so a slow workspace's unaffected packages can wait for that. */
  mayBePartial?: boolean;
}

/** What work that begins at `start` is compared with. */
export const comparedWith = ({ replaces, before }: Task['evidence'], start: string) =>
  replaces === start ? (before ?? `${start}^`) : start;

/** A task that is only a check is done when that passes, whatever failed before. */
export const termsOf = ({ verify, spec, evidence, testGuard: { waived } }: Task, start: string) => ({
  base: comparedWith(evidence, start),
  verify,
  waived,
  isStrict: spec.type === 'check' && !verify,
});

/** A failed check, with the folder that it ran in and those of its failures that are the work's doing. */
export type Blamed = Outcome & { folder: string; blamed: string[] };

async function fewerChecks(context: Checking, bench: Planned & { worktree: Worktree }, base: string) {
  if (!(await awaitsSlowRound(bench.worktree, bench, checkContext(context)))) return null;
  const changed = await changedPaths(bench.worktree.path, base, 'HEAD');
  return affectedChecks(
    bench,
    changed.map((path) => fromProject(context.pool, path)),
  );
}

/** Runs the checks on a worktree, and finds the failures that are the doing of the work in it. */
export async function checkWork(context: Checking, worktree: Worktree, terms: Terms) {
  const { base, verify, isMerged, waived = [], isStrict, isTrial, onSlowRound } = terms;
  const checks = because(isMerged ? 'merged' : undefined, {
    ...checkContext(context),
    ...(isTrial && { onResult() {} }),
  });
  async function isFatal(outcome: Outcome): Promise<boolean> {
    if (outcome.ok || isTrial || waived.includes(outcome.command)) return false;
    const known = await knownMeasure(context, await treeOf(context, base));
    return known !== null && hasNewDiagnostics(outcome, known.get(outcome.name));
  }
  const planned = await planChecks(worktree, verify, checks);
  const few = terms.mayBePartial ? await fewerChecks(context, { ...planned, worktree }, base) : null;
  const [{ cwd, stack, required }, commands] = [planned, few ?? planned.commands];
  const first = await checkPlanned(worktree, { ...planned, commands }, checks, { isFatal, onSlowRound });
  const known: Measure = first.every(({ ok }) => ok) ? new Map() : await measureAt(context, base);
  const [results, failed]: [Outcome[], Blamed[]] = [[], []];
  const [flaky, failsAlone]: [string[], string[]] = [[], []];
  for (const outcome of first) {
    const check = commands.find(({ command }) => command === outcome.command);
    const old = known.get(outcome.name);
    const before = required.includes(outcome.name) || (isStrict && outcome.runsTests) ? undefined : old;
    const isWaived = waived.includes(outcome.command);
    const again = check && secondLook(context, { ...planned, worktree }, { check, outcome, base, before });
    const weighed = await weigh(outcome, before, isTrial || isWaived ? undefined : again);
    results.push(weighed.blamed.length > 0 ? weighed.outcome : excused(weighed.outcome));
    flaky.push(...weighed.flaky);
    if (weighed.failsAlone) failsAlone.push(...weighed.blamed);
    const folder = check?.folder ?? '';
    if (weighed.blamed.length > 0 && !isWaived)
      failed.push({ ...(await told(cwd, folder, weighed, before)), folder, blamed: weighed.blamed });
  }
  const failure = failureOf(failed, isMerged);
  return {
    ...planned,
    results,
    failed,
    isPartial: few !== null,
    // What fails only without the other packages is not flaky.
    flaky: few ? [] : flaky,
    measure: measureOf(results),
    facts: factsOf(stack, results),
    failure: failure && failsAlone.length > 0 ? { ...failure, failsAlone } : failure,
  };
}

export const checkedIn = (results: Outcome[]) =>
  results.flatMap(({ name, command, ok }) => (name === 'install' ? [] : { command, ok }));
