// Cargo compiles a project's dependencies into the project's own folder, which takes minutes in each new worktree. So
// worktrees get a copy of the base's build. A few dependencies note their path as they are built, and fail anywhere
// else. So a build is given out only once a round of checks has worked with a copy of it.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import {
  type Build,
  copyBuild,
  isUntried,
  isUntriedIn,
  refuseBuild,
  shareBuild,
  trustBuild,
} from '../../system/git/cache/shared-builds.ts';
import { type Worktree, worktreeAt } from '../../system/git/worktree-list.ts';
import { removeInside } from '../../system/machine/inside.ts';
import type { Sandbox } from '../../system/sandbox/sandbox.ts';
import { fingerprintOf } from './environment/fingerprint.ts';
import { markOf } from './memory/old-failures.ts';
import { beyond } from './results/seen.ts';
import type { CheckContext, Outcome } from './run-check.ts';
import { runtimeOf } from './runtimes.ts';
import type { Stack } from './stacks/detect.ts';
import { digestOf } from './stacks/stack.ts';

/** Gives a worktree the builds that it lacks and that are known to work. Returns those that it is still without. */
export async function fetchBuilds(worktree: Worktree, { parts }: Stack, { subfolder }: CheckContext, sandbox: Sandbox) {
  const place = worktreeAt(worktree.path);
  const lacking: Build[] = [];
  for (const { compiles, install, stack, folder: within } of parts) {
    if (!place || !compiles || !install?.fingerprint) continue;
    const folder = join(subfolder, within, compiles.folder);
    // A job was killed while it tried this copy.
    if (isUntriedIn(worktree.path, folder)) await removeInside(worktree.path, folder);
    if (existsSync(join(worktree.path, folder))) continue;
    const compiler = await runtimeOf(stack, join(worktree.path, subfolder, within), sandbox);
    const fingerprint = digestOf(folder, install.fingerprint, fingerprintOf(sandbox, [compiler]));
    const build = { ...compiles, folder, fingerprint };
    if (isUntried(place, build) || !(await copyBuild(place, worktree, build))) lacking.push(build);
  }
  return lacking;
}

const failuresIn = (results: Outcome[]) =>
  results.flatMap(({ ok, command, seen }) => (ok ? [] : [command, ...seen.failed]));

/** What a failed round with a copy shows, beside a round without it. Null if it has failed too early to show anything. */
function worksAlike(withCopy: Outcome[], without: Outcome[]): boolean | null {
  if (beyond(failuresIn(withCopy), failuresIn(without)).length > 0) return false;
  const marksOf = (results: Outcome[]) => results.map(markOf).join();
  const hasRunTests = without.some(({ seen }) => seen.listed > 0);
  return (hasRunTests && marksOf(withCopy) === marksOf(without)) || null;
}

/**
 * Runs a round in a worktree that is `lacking` some builds. A base shares what it then compiles. An untried build is
 * tried here, and nobody hears of a failure with it: the round is then run again without it.
 */
export async function withBuilds(
  worktree: Worktree,
  lacking: Build[],
  context: CheckContext,
  runRound: (context: CheckContext) => Promise<Outcome[]>,
): Promise<Outcome[]> {
  const place = worktreeAt(worktree.path);
  if (!place) return runRound(context);
  const copied: Build[] = [];
  for (const build of lacking)
    if (isUntried(place, build) && (await copyBuild(place, worktree, build))) copied.push(build);

  const tried = copied.length > 0 ? await runRound({ ...context, onResult() {} }) : null;
  if (tried?.every(({ ok }) => ok)) {
    for (const build of copied) await trustBuild(place, worktree, build);
    for (const outcome of tried) context.onResult(outcome);
    return tried;
  }

  for (const { folder } of copied) await removeInside(worktree.path, folder);
  const results = await runRound(context);
  const works = tried && worksAlike(tried, results);
  for (const build of works === null ? [] : copied)
    await (works ? trustBuild(place, worktree, build) : refuseBuild(place, build));
  const isWhole = !results.some(({ timedOut }) => timedOut);
  if (context.isBase && isWhole) for (const build of lacking) await shareBuild(place, worktree, build);
  return results;
}
