// What the checks showed on each tree. It is kept with the run, so that any worker can compare with a base.

import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';
import { planChecks } from '../../project/checks/checks.ts';
import { checkPlanned } from '../../project/checks/memory/measure.ts';
import type { Seen } from '../../project/checks/results/seen.ts';
import type { Outcome } from '../../project/checks/run-check.ts';
import { treeOfCommit } from '../../system/git/git.ts';
import { withWorktree } from '../../system/git/worktrees.ts';
import { type Checking, checkContext } from './context.ts';

/** By the check's name. */
export type Measure = Map<string, Seen>;

export const measureOf = (results: Outcome[]): Measure =>
  new Map(results.flatMap(({ name, seen }) => (name === 'verify' ? [] : [[name, seen]])));

export const packed = (measure: Measure) => promisify(gzip)(JSON.stringify([...measure]));
export const unpacked = async (bytes: Buffer): Promise<Measure> =>
  new Map(JSON.parse(String(await promisify(gunzip)(bytes))));

export const treeOf = ({ pool }: Checking, commit: string) => treeOfCommit(pool.repo, commit);

const nameOf = (tree: string) => `checks-${tree}.json.gz`;

export const remember = async ({ artifacts }: Checking, tree: string, measure: Measure) =>
  artifacts.save(nameOf(tree), 'application/gzip', await packed(measure));

/** For results that are no task's, such as a base's: nobody is told of them. */
export const quietly = (context: Checking) => ({ ...checkContext(context), broken: 'any' as const, onResult() {} });

export async function knownMeasure({ artifacts }: Checking, tree: string): Promise<Measure | null> {
  const known = await artifacts.find(nameOf(tree));
  return known && unpacked(known);
}

/** Runs the checks only on a commit whose files have not been through them yet. */
export async function measureAt(context: Checking, commit: string): Promise<Measure> {
  const tree = await treeOf(context, commit);
  const known = await knownMeasure(context, tree);
  if (known) return known;
  const results = await withWorktree(context.pool, 'clean', commit, async (worktree) =>
    checkPlanned(worktree, await planChecks(worktree, null, quietly(context)), quietly(context)),
  );
  const measure = measureOf(results);
  await remember(context, tree, measure);
  return measure;
}
