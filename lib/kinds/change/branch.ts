// Where a change run's branch begins, and what it is called.

import { findRemotes } from '../../forges/remotes.ts';
import { fetchBranch } from '../../forges/transfer.ts';
import { currentBranch, mayAdvance } from '../../git/checkout.ts';
import { commitTree, findCommit, git, tryGit } from '../../git/git.ts';
import { changeRefs, listRefs, workRef } from '../../git/refs.ts';
import { createBranch, freeBranchName } from '../../git/repository.ts';
import { Problem } from '../../messages/problem.ts';
import type { Run } from '../../rules/state/run.ts';
import { changeSays } from './messages/index.ts';
import type { ChangeRequest } from './request.ts';
import { changeOf } from './state.ts';

interface Base {
  base: string;
  /** The branch that the work is meant for, if there is one. */
  startedOn: string | null;
}

/** A name that the checkout lacks may be a branch that only the remote has. */
async function namedBase(repo: string, name: string): Promise<Base> {
  const base = await findCommit(repo, name);
  if (base) {
    const { stdout: ref } = await tryGit(repo, ['rev-parse', '--symbolic-full-name', name]);
    return { base, startedOn: /^refs\/(?:heads|remotes\/[^/]+)\/(.+)/.exec(ref)?.[1] ?? null };
  }
  const remotes = (await tryGit(repo, ['check-ref-format', `refs/heads/${name}`])).ok && (await findRemotes(repo));
  const fetched = remotes && (await fetchBranch(remotes, remotes.upstream, name));
  if (!fetched) throw new Problem(422, 'no_such_base', changeSays.noSuchBase({ name, repo }));
  return { base: fetched, startedOn: name };
}

export async function baseOf(repo: string, { base: name, errand }: ChangeRequest): Promise<Base> {
  if (name) return namedBase(repo, name);
  const base = errand?.from ?? (await findCommit(repo, 'HEAD'));
  if (!base) throw new Problem(422, 'no_such_base', changeSays.noCommit({ repo }));
  return { base, startedOn: errand?.onto ?? (await currentBranch(repo)) };
}

/** Git can't have both a branch `a` and a branch `a/b`. */
async function isFree(repo: string, branch: string): Promise<boolean> {
  const clashes = (ref: string) =>
    `${ref}/`.startsWith(`refs/heads/${branch}/`) || `refs/heads/${branch}`.startsWith(`${ref}/`);
  return ![...(await listRefs(repo, 'refs/heads')).keys()].some(clashes);
}

/** A follow-up goes on with the earlier branch, unless the user has that checked out or has committed to it. */
export async function branchFor(repo: string, { branch: named, errand }: ChangeRequest, base: string, slug: string) {
  const earlier = errand?.branch;
  if (earlier) {
    const isUsable = (await mayAdvance(repo, earlier, base)) || (await isFree(repo, earlier));
    return isUsable ? earlier : freeBranchName(repo, earlier.replace(/^zeus[/-]/, ''));
  }
  if (!named) return freeBranchName(repo, slug);
  const { stdout } = await tryGit(repo, ['check-ref-format', '--branch', named]);
  if (stdout !== named) throw new Problem(400, 'invalid', changeSays.badName);
  if (!(await isFree(repo, named))) throw new Problem(409, 'branch_exists', changeSays.branchExists({ branch: named }));
  return named;
}

/** Before the run is stored, so that the next run finds the name taken. A commit that is to be joined becomes its task's work. */
export async function beginBranch(repo: string, run: Run, base: string): Promise<void> {
  for (const { key, joins } of changeOf(run).parts ?? []) {
    if (!joins) continue;
    const fork = await git(repo, ['merge-base', base, joins]);
    const work = await commitTree(repo, `${joins}^{tree}`, [fork], 'Unlanded work');
    // The second ref takes that commit to other machines.
    await changeRefs(repo, [`update ${workRef(run, key)} ${work}`, `update ${workRef(run, key)}.joins ${joins}`]);
  }
  await createBranch(repo, run, base, await findCommit(repo, `refs/heads/${run.branch}`));
}
