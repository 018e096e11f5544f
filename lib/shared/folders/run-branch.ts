// Where the branch of a run that shares its folder begins, and what it is called.

import { say } from '../../core/messages/index.ts';
import { Problem } from '../../core/messages/problem.ts';
import type { ProjectConfig } from '../../core/rules/state/project.ts';
import { findRemotes } from '../../project/forges/remotes.ts';
import { fetchBranch } from '../../project/forges/transfer.ts';
import { currentBranch, mayAdvance } from '../../system/git/checkout.ts';
import { findCommit, tryGit } from '../../system/git/git.ts';
import { commitOfDisk } from '../../system/git/on-disk.ts';
import type { Project } from '../../system/git/project.ts';
import { listRefs } from '../../system/git/refs.ts';
import { freeBranchName } from '../../system/git/repository.ts';
import type { Errand } from '../api/errand.ts';

interface Wishes {
  base?: string;
  branch?: string;
  uncommitted?: boolean;
  errand?: Errand;
}

interface Base {
  base: string;
  /** The branch that the work is meant for, if there is one. */
  startedOn: string | null;
  hasUncommitted?: boolean;
}

/** A name that the checkout lacks may be a branch that only the remote has. */
export async function namedBase(repo: string, name: string): Promise<Base> {
  const base = await findCommit(repo, name);
  if (base) {
    const { stdout: ref } = await tryGit(repo, ['rev-parse', '--symbolic-full-name', name]);
    return { base, startedOn: /^refs\/(?:heads|remotes\/[^/]+)\/(.+)/.exec(ref)?.[1] ?? null };
  }
  const remotes = (await tryGit(repo, ['check-ref-format', `refs/heads/${name}`])).ok && (await findRemotes(repo));
  const fetched = remotes && (await fetchBranch(remotes, remotes.upstream, name));
  if (!fetched) throw new Problem(422, 'no_such_base', say.git.noSuchBase({ name, repo }));
  return { base: fetched, startedOn: name };
}

export async function baseOf(
  project: Project,
  { base: name, errand, uncommitted }: Wishes,
  config: ProjectConfig = {},
): Promise<Base> {
  const { repo } = project;
  if (name) return namedBase(repo, name);
  const startedOn = errand?.onto ?? (await currentBranch(repo));
  if (errand?.from) return { base: errand.from, startedOn, hasUncommitted: errand.hasUncommitted };
  if (uncommitted) {
    const { commit, head } = await commitOfDisk(project, config.copy);
    return { base: commit, startedOn, hasUncommitted: commit !== head || undefined };
  }
  const base = await findCommit(repo, 'HEAD');
  if (!base) throw new Problem(422, 'no_such_base', say.git.noCommit({ repo }));
  return { base, startedOn };
}

/** Git can't have both a branch `a` and a branch `a/b`. */
async function isFree(repo: string, branch: string): Promise<boolean> {
  const clashes = (ref: string) =>
    `${ref}/`.startsWith(`refs/heads/${branch}/`) || `refs/heads/${branch}`.startsWith(`${ref}/`);
  return ![...(await listRefs(repo, 'refs/heads')).keys()].some(clashes);
}

/** A follow-up goes on with the earlier branch, unless the user has that checked out or has committed to it. */
export async function branchFor(repo: string, { branch: named, errand }: Wishes, base: string, slug: string) {
  const earlier = errand?.branch;
  if (earlier) {
    const isUsable = (await mayAdvance(repo, earlier, base)) || (await isFree(repo, earlier));
    return isUsable ? earlier : freeBranchName(repo, earlier.replace(/^zeus[/-]/, ''));
  }
  if (!named) return freeBranchName(repo, slug);
  const { stdout } = await tryGit(repo, ['check-ref-format', '--branch', named]);
  if (stdout !== named) throw new Problem(400, 'invalid', say.git.badBranchName);
  if (!(await isFree(repo, named))) throw new Problem(409, 'branch_exists', say.git.branchExists({ branch: named }));
  return named;
}
