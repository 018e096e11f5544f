// What a repository is called for its lessons: the same in all its clones, and in no other repository.

import { existsSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { tryGit } from '../../system/git/git.ts';
import { isGitUrl } from '../../system/git/url.ts';
import type { Database } from '../store/database.ts';
import { renameRepository, repositoriesEndingIn } from '../store/repository-names.ts';

const MOST_HOPS = 5;

async function asked(cwd: string, ...args: string[]): Promise<string> {
  const { ok, stdout } = await tryGit(cwd, args);
  return ok ? stdout : '';
}

/** One address for a remote over SSH and HTTPS, and without a login. */
export function addressOf(remote: string): string {
  const { hostname = '', pathname = remote } =
    URL.parse(remote.replace(/^([\w.-]+@)?(\w[\w.-]*):(?!\/\/)\/?/, 'ssh://$1$2/')) ?? {};
  return `${hostname}${pathname.replace(/(\.git)?\/*$/, '')}`.toLowerCase();
}

/** The remote that a folder was cloned from, by way of any other folders, or else the git folder of the first of them. */
async function sourceOf(folder: string, hops = 0): Promise<{ address: string } | { path: string }> {
  const remotes = (await asked(folder, 'config', '--local', '--get-regexp', String.raw`^remote\..*\.url$`)).split('\n');
  const chosen = remotes.length === 1 ? remotes[0] : remotes.find((line) => line.startsWith('remote.origin.url '));
  const remote = chosen?.slice(chosen.indexOf(' ') + 1) ?? '';
  const isLocal = remote.startsWith('file://') || !(isGitUrl(remote) || /^[\w.-]+:/.test(remote));
  if (!isLocal) return { address: addressOf(remote) };
  const next = remote && (remote.startsWith('file://') ? fileURLToPath(remote) : resolve(folder, remote));
  if (next && existsSync(next) && hops < MOST_HOPS) return sourceOf(next, hops + 1);
  return { path: await realpath(resolve(folder, await asked(folder, 'rev-parse', '--git-common-dir'))) };
}

const nameOf = (source: Awaited<ReturnType<typeof sourceOf>>, root: string) =>
  'address' in source ? source.address : `${source.path}#${root}`;

/**
 * One with no remote goes by its place and its first commit, since a template gives many the same first commit. Its
 * lessons follow it when it is moved, or gains a remote.
 */
export async function repositoryOf(db: Database, repo: string, commit = 'HEAD'): Promise<string> {
  const [source, root] = await Promise.all([
    sourceOf(repo),
    asked(repo, 'rev-list', '--max-parents=0', '--first-parent', commit, '--'),
  ]);
  const name = nameOf(source, root);
  for (const other of root ? await repositoriesEndingIn(db, `#${root}`) : []) {
    const place = other.slice(0, other.lastIndexOf('#'));
    if (other !== name && (!existsSync(place) || nameOf(await sourceOf(place), root) === name))
      await renameRepository(db, other, name);
  }
  return name;
}
