// All that the result of a round of checks depends on.

import { join } from 'node:path';
import { LRUCache } from 'lru-cache';
import { git } from '../../../system/git/git.ts';
import { copiedInto } from '../../../system/git/private-files.ts';
import { isAgents, type Worktree, worktreeAt } from '../../../system/git/worktree-list.ts';
import { reachesOut } from '../../../system/sandbox/sandbox.ts';
import type { Planned } from '../checks.ts';
import { withEnvironment } from '../environment/enter.ts';
import { fingerprintOf } from '../environment/fingerprint.ts';
import type { CheckContext } from '../run-check.ts';
import { type Runtime, runtimesOf } from '../runtimes.ts';
import type { Stack } from '../stacks/detect.ts';
import { digestOfPaths } from '../stacks/install-inputs.ts';
import { digestOf } from '../stacks/stack.ts';

export interface Question {
  /** The data folder that has the answers. */
  home: string;
  /** A digest of the repository, its commands and their environment. */
  conditions: string;
  tree: string;
  /** The tasks' own commands, which run after the project's checks. */
  verifies: string[];
}

/** Asking a runtime for its version costs a sandbox, so a run does that once for each environment. */
const fingerprints = new LRUCache<string, string>({ max: 200 });

const keyOf = ({ environment, parts }: Stack, { owner, access }: CheckContext) =>
  JSON.stringify([owner, environment, parts.map(({ stack }) => stack), access.grants]);

/** Asks the runtimes that the project's commands really get. */
export const identify = (stack: Stack, cwd: string, context: CheckContext) =>
  withEnvironment(stack.environment, 'install', context, async ({ sandbox }) => {
    const runtimes: Runtime[] = await runtimesOf(stack, cwd, sandbox);
    const fingerprint = fingerprintOf(sandbox, runtimes);
    fingerprints.set(keyOf(stack, context), fingerprint);
    return { runtimes, fingerprint };
  });

/** Null where the result may rest on what Zeus can't see, such as the user's own servers, or what an agent has installed. */
export async function questionOf(
  worktree: Worktree,
  { stack, cwd, commands, unprepared }: Pick<Planned, 'stack' | 'cwd' | 'commands' | 'unprepared'>,
  context: CheckContext,
): Promise<Question | null> {
  const { grants, onlyHosts } = context.access;
  const place = worktreeAt(worktree.path);
  const isKnown = unprepared.length === 0 && !reachesOut(grants) && !isAgents(worktree);
  if (!place || !stack || !context.isGuest || !isKnown || commands.length === 0) return null;

  const copied = [...(await copiedInto(worktree))].flatMap((path) => (path ? join(worktree.path, path) : []));
  const conditions = [
    [place.repo, context.subfolder],
    stack.installs.map(({ command }) => command),
    commands.filter(({ name }) => name !== 'verify'),
    [stack.environment, grants, onlyHosts],
    fingerprints.get(keyOf(stack, context)) ?? (await identify(stack, cwd, context)).fingerprint,
    await digestOfPaths(worktree.path, copied),
  ];
  return {
    home: place.home,
    conditions: digestOf(JSON.stringify(conditions)),
    tree: await git(worktree.path, ['write-tree']),
    verifies: commands.flatMap(({ name, command }) => (name === 'verify' ? command : [])),
  };
}
