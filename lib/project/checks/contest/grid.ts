// From the runs of each entry's tests on its rivals, to the grid and the disputes.

import { groupBy } from '../../../core/rules/group-by.ts';
import type { CrossedTest, Grid } from '../../../core/rules/state/contest.ts';
import { messageOf } from '../diagnostics/diagnose.ts';
import { beyond, newFailures, type Seen, testsOf } from '../results/seen.ts';
import type { Outcome } from '../run-check.ts';
import { needsPrivateName } from './private-names.ts';

type Fit = CrossedTest['on'][string];
export type Fits = Map<string, { fit: Fit; output: string }>;

const MOST_PER_AUTHOR = 50;
const OUTPUT_KEPT = 2000;

/** What one check, with the author's tests, shows on a rival. `own` is that check on the author's work, `base` before it. */
export function fitsOf(outcome: Outcome, own: Seen, base: Seen | undefined, names: Set<string>): Fits {
  const { seen, complaints, tail, command } = outcome;
  const failure = (name: string) => {
    const told = complaints.filter(({ test }) => test && (name.endsWith(test) || test.endsWith(name)));
    const output = told.map(messageOf).join('\n') || tail;
    return { fit: needsPrivateName(output, names) ? 'unfit' : 'failed', output: output.slice(-OUTPUT_KEPT) } as const;
  };
  const passed = { fit: 'passed', output: '' } as const;
  const isBroken = newFailures(own, seen).length > 0;
  // A runner that names no tests is one test.
  if (own.listed === 0) return new Map([[command, isBroken ? failure(command) : passed]]);

  const [passes, ownPasses] = [new Set(seen.passed), new Set(own.passed)];
  const added = beyond(own.passed, base ? testsOf(base) : []);
  const failed = beyond(seen.failed, own.failed).filter((name) => ownPasses.has(name));
  const fitOf = (name: string) => {
    if (failed.includes(name) || (isBroken && !passes.has(name))) return failure(name);
    // The rival's runner may not look where the test lies.
    return passes.has(name) ? passed : ({ fit: 'unfit', output: '' } as const);
  };
  return new Map([...added, ...failed].map((name) => [name, fitOf(name)]));
}

/** For tests that come with no code: as if their author passed whatever any entry does. */
export const bestOf = (one: Seen, other: Seen): Seen => ({
  ...(one.ok || (!other.ok && one.listed >= other.listed) ? one : other),
  passed: [...one.passed, ...beyond(other.passed, one.passed)],
  failed: one.failed.filter((name) => other.failed.includes(name)),
});

/** One author's rows. `runs` has its tests' fits on each rival, and `diff` is its change to the tests. */
export function rowsOf(author: string, runs: Map<string, Fits>, diff: string): Pick<Grid, 'tests' | 'disputes'> {
  const names = new Set([...runs.values()].flatMap((fits) => [...fits.keys()]));
  const all = [...names].map((name): CrossedTest => {
    const on = [...runs].map(([rival, fits]) => [rival, fits.get(name)?.fit ?? 'passed']);
    return { author, name, on: Object.fromEntries(on) };
  });
  const having = ({ on }: CrossedTest, fit: Fit) => Object.keys(on).filter((rival) => on[rival] === fit);
  const isTelling = (test: CrossedTest) => having(test, 'passed').length < runs.size;
  const tests = [...all.filter(isTelling), ...all.filter((test) => !isTelling(test))].slice(0, MOST_PER_AUTHOR);
  const failed = tests.filter((test) => having(test, 'failed').length > 0);
  const disputes = [...groupBy(failed, (test) => having(test, 'failed').join()).values()].map((same) => {
    const failing = same.slice(0, 1).flatMap((test) => having(test, 'failed'));
    const outputs = new Set(same.map(({ name }) => runs.get(failing[0] ?? '')?.get(name)?.output));
    return {
      ...{ author, failing, diff },
      tests: same.map(({ name }) => name),
      passing: [...runs.keys()].filter((rival) => same.every(({ on }) => on[rival] === 'passed')),
      output: [...outputs].join('\n\n').slice(0, 2 * OUTPUT_KEPT),
    };
  });
  return { tests, disputes };
}
