// What a repository's code may reach, as the user has it when a run or a check begins.

import { existsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import type { RunWithRules } from '../../core/rules/kind-rules.ts';
import { chosenAgents } from '../../core/rules/settings.ts';
import { hasGrant, type RunEnvironment, UNCONFINED } from '../../core/rules/state/environment.ts';
import { digestOf, textIn } from '../../project/checks/stacks/stack.ts';
import { readGrants } from '../../system/git/grants.ts';
import { projectOf } from '../../system/git/project.ts';
import { checkoutRegistries, registryHosts } from '../../system/sandbox/registries.ts';
import { confinementGap } from '../../system/sandbox/self-test.ts';

export async function accessOf(repo: string, dir: string): Promise<RunEnvironment> {
  const grants = await readGrants(repo);
  const gap = hasGrant(grants, UNCONFINED) ? null : await confinementGap();
  return { grants, registries: checkoutRegistries(repo, dir), ...(gap && { gap }) };
}

/** The starter's own app is Zeus's code, and needs nobody's agreement. */
export async function accessOfRun({ run, rules }: RunWithRules): Promise<RunEnvironment> {
  const { gap, ...access } = await accessOf(projectOf(run).repo, run.dir);
  const isOwn = rules.folder === 'created' && chosenAgents(run.settings).every((name) => name === 'starter');
  return isOwn ? { ...access, grants: [...access.grants, UNCONFINED] } : { ...access, gap };
}

const hostsFile = (home: string, repo: string) => join(home, 'hosts', digestOf(repo).slice(0, 16));

/**
 * Adds to the hosts that the repository's own install and checks have used, and returns them all. They are kept, since
 * what comes from a cache uses none.
 */
export async function withKnownHosts(home: string, repo: string, used: Iterable<string>): Promise<string[]> {
  const file = hostsFile(home, repo);
  const known = (await textIn(file, '')).split('\n').filter(Boolean);
  const all = [...new Set([...known, ...used])].sort();
  if (all.length === known.length && existsSync(file)) return all;
  await mkdir(dirname(file), { recursive: true, mode: 0o700 });
  await writeFileAtomic(file, all.join('\n'));
  return all;
}

/** What a run may reach whose base agents have written. There is no record for a pull request from a restored backup, say. */
export async function hostsForFollowUp(home: string, repo: string): Promise<string[]> {
  return existsSync(hostsFile(home, repo)) ? withKnownHosts(home, repo, []) : registryHosts(checkoutRegistries(repo));
}
