// The commits that go on a run's branch. They carry the user's name, so the repository keeps a list of which are Zeus's.

import { appendFile, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { say } from '../../core/messages/index.ts';
import { Halt, orMissing } from '../../core/messages/problem.ts';
import type { CommitStyle } from '../../core/rules/state/project.ts';
import { gitFolder } from './folders.ts';
import { gitFailure, gitSays, OWN_EMAIL, tryGit } from './git.ts';

const listIn = async (repo: string) => join(await gitFolder(repo), 'zeus-commits');

export const noteOwn = async (repo: string, commits: string) => appendFile(await listIn(repo), `${commits}\n`);

function identity(role: 'AUTHOR' | 'COMMITTER', person = ''): Record<string, string> {
  const [, name, email] = /^(.*?) *<(.*)>$/.exec(person) ?? [];
  return name && email ? { [`GIT_${role}_NAME`]: name, [`GIT_${role}_EMAIL`]: email } : {};
}

/** `cwd` is any checkout of the repository. `env` may name the author of a commit that this one copies. */
export async function commitAs(
  cwd: string,
  commitStyle: CommitStyle | undefined,
  tree: string,
  parents: string[],
  message: string,
  env = {},
): Promise<string> {
  const args = [...(commitStyle?.signs ? ['-S'] : []), ...parents.flatMap((parent) => ['-p', parent]), tree];
  const people = {
    ...identity('AUTHOR', commitStyle?.author),
    ...identity('COMMITTER', commitStyle?.committer),
    ...env,
  };
  const { ok, stdout, error } = await tryGit(cwd, ['commit-tree', ...args], { input: message, env: people });
  if (!ok)
    throw commitStyle?.signs
      ? new Halt(say.git.notSigned({ cause: gitSays(error) }))
      : gitFailure('commit-tree', error);
  await noteOwn(cwd, stdout);
  return stdout;
}

/** Those of these commits that Zeus did not make, or that somebody has amended, the newest first. Null in doubt. */
export async function othersCommits(repo: string, ...revisions: string[]): Promise<string[] | null> {
  const { ok, stdout } = await tryGit(repo, ['log', '--format=%H %h %ce', ...revisions, '--']);
  if (!ok) return null;
  const own = new Set((await readFile(await listIn(repo), 'utf8').catch(orMissing))?.split('\n'));
  const rows = stdout
    .split('\n')
    .filter(Boolean)
    .map((row) => row.split(' '));
  return rows.flatMap(([commit = '', short = '', email]) => (own.has(commit) || email === OWN_EMAIL ? [] : short));
}
