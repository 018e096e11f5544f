// Where somebody's work left the branch that it is meant for.

import { Problem } from '../../core/messages/problem.ts';
import { namedBase } from '../../shared/folders/run-branch.ts';
import { git, precedes, tryGit } from '../../system/git/git.ts';
import { verifySays } from './messages/index.ts';

const USUAL_NAMES = ['main', 'master', 'trunk', 'develop'];

export interface Fork {
  base: string;
  onto: string;
}

const nameIn = (ref: string) => ref.replace(/^refs\/(heads|remotes\/[^/]+)\//, '');

export async function forkBetween(repo: string, other: string, commit: string): Promise<string | null> {
  const { ok, stdout } = await tryGit(repo, ['merge-base', other, commit]);
  return ok ? stdout : null;
}

/** The default branch, here and on each remote. A repository with one branch and no remote has that for its default. */
async function defaultRefs(repo: string): Promise<string[]> {
  const listed = await git(repo, ['for-each-ref', '--format=%(refname) %(symref)', 'refs/heads', 'refs/remotes']);
  const rows = listed.split('\n').map((row) => row.split(' '));
  const refs = rows.flatMap(([ref, target]) => (ref && !target && !/^zeus[/-]/.test(nameIn(ref)) ? ref : []));
  const pointedTo = ['upstream', 'origin'].flatMap(
    (remote) => rows.find(([ref]) => ref === `refs/remotes/${remote}/HEAD`)?.[1] || [],
  );
  const only = refs.length === 1 ? refs.filter((ref) => ref.startsWith('refs/heads/')) : [];
  const name = [...pointedTo.map(nameIn), ...USUAL_NAMES, ...only.map(nameIn)].find((one) =>
    refs.some((ref) => nameIn(ref) === one),
  );
  return refs.filter((ref) => nameIn(ref) === name);
}

/** Work on the default branch itself begins where the remote has that. `branch` is the one that has the work. */
export async function forkFromDefault(repo: string, commit: string, branch: string | null): Promise<Fork> {
  const all = await defaultRefs(repo);
  const [first] = all;
  if (!first) throw new Problem(422, 'no_such_base', verifySays.noDefaultBranch);
  let latest: string | null = null;
  for (const ref of all.filter((one) => all.length === 1 || one !== `refs/heads/${branch}`)) {
    const fork = await forkBetween(repo, ref, commit);
    if (fork && (!latest || (await precedes(repo, latest, fork)))) latest = fork;
  }
  return { base: latest ?? noCommonCommit(commit, nameIn(first)), onto: nameIn(first) };
}

function noCommonCommit(commit: string, base: string): never {
  throw new Problem(422, 'no_such_base', verifySays.noCommonCommit({ name: commit.slice(0, 8), base }));
}

export async function forkFrom(repo: string, name: string, commit: string): Promise<Fork> {
  const { base: other, startedOn } = await namedBase(repo, name);
  return { base: (await forkBetween(repo, other, commit)) ?? noCommonCommit(commit, name), onto: startedOn ?? name };
}
