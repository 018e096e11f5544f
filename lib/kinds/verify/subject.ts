// From what the user has named to the two commits that are compared.

import { oneLine } from '../../core/messages/markdown.ts';
import { Problem } from '../../core/messages/problem.ts';
import { firstLine } from '../../project/checks/diagnostics/reading.ts';
import { readProjectConfig } from '../../project/checks/project-config.ts';
import { isSameName, orRefused } from '../../project/forges/forge.ts';
import { requireForge } from '../../project/forges/remotes.ts';
import { visibleText } from '../../project/forges/text.ts';
import { fetchBranch } from '../../project/forges/transfer.ts';
import type { Located } from '../../shared/folders/existing-project.ts';
import { namedBase } from '../../shared/folders/run-branch.ts';
import { currentBranch } from '../../system/git/checkout.ts';
import { findCommit, git } from '../../system/git/git.ts';
import { commitOfDisk } from '../../system/git/on-disk.ts';
import { forkFrom, forkFromDefault } from './base.ts';
import { verifySays } from './messages/index.ts';
import type { Subject } from './state.ts';

/** The repository's address, and the number. */
const PULL = /^(?:#|(https?:\/\/\S+?)(?:\/-)?\/(?:pulls?|merge_requests)\/)?([1-9]\d{0,8})(?:\/[\w/]*)?(?:[?#]\S*)?$/;
const RANGE = /^(.*?)\.{2,3}(.*)$/;
const SAID_KEPT = 20_000;

export interface Found {
  subject: Subject;
  /** A title, and what the pull request or the commits say. */
  title: string;
  said: string;
  /** Of the files on disk. */
  hasUncommitted?: boolean;
  leftOut?: string[];
}

interface Named {
  ref?: string;
  base?: string;
}

async function withMessages(repo: string, subject: Subject, last = subject.commit): Promise<Found> {
  const log = await git(repo, ['log', '--reverse', '--no-merges', '--format=%B%x00', `${subject.base}..${last}`]);
  const messages = log.split('\0').flatMap((message) => message.trim() || []);
  return { subject, title: firstLine(messages[0] ?? ''), said: messages.join('\n\n').slice(0, SAID_KEPT) };
}

const forkOf = (repo: string, { base }: Named, commit: string, branch: string | null) =>
  base ? forkFrom(repo, base, commit) : forkFromDefault(repo, commit, branch);

async function onDisk(project: Located, named: Named): Promise<Found> {
  const { repo, dir } = project;
  const { head, commit, leftOut } = await commitOfDisk(project, (await readProjectConfig(dir)).copy);
  const [branch, hasUncommitted] = [await currentBranch(repo), commit !== head];
  const fork = await forkOf(repo, named, head, branch);
  const subject = { ...fork, ref: null, commit, pull: null, branch: hasUncommitted ? null : branch };
  return { ...(await withMessages(repo, subject, head)), hasUncommitted, leftOut };
}

async function ofPull(repo: string, named: Named & { ref: string }): Promise<Found> {
  const [, address, digits] = PULL.exec(named.ref) ?? [];
  const remotes = await requireForge(repo);
  const [{ forge, place, upstream }, number] = [remotes, Number(digits)];
  const own = `${place?.url}/${place?.path}`;
  if (address && !isSameName(address, own))
    throw new Problem(422, 'other_repository', verifySays.otherRepository({ address, own }));
  const pull = await forge.pull(number).catch(orRefused(404));
  const commit = pull && (await fetchBranch(remotes, upstream, `#${number}`, forge.refOfPull(number)));
  if (!pull || !commit) throw new Problem(422, 'no_such_ref', verifySays.noSuchRef({ name: named.ref, repo: own }));
  const other = named.base ?? (await fetchBranch(remotes, upstream, pull.base)) ?? pull.base;
  const subject = { ...(await forkFrom(repo, other, commit)), ref: named.ref, commit, pull: number, branch: null };
  const title = oneLine(visibleText(pull.title));
  return {
    subject: { ...subject, onto: named.base ?? pull.base },
    title,
    said: `${title}\n\n${visibleText(pull.body)}`.trim().slice(0, SAID_KEPT),
  };
}

/** A commit that the default branch has already is compared with its parent. A branch without commits of its own is not. */
async function ofRevision(repo: string, named: Named & { ref: string }): Promise<Found> {
  const [, from, name = named.ref] = RANGE.exec(named.ref) ?? [];
  if (from !== undefined && named.base) throw new Problem(400, 'invalid', verifySays.twoBases);
  const { base: commit, startedOn } = await namedBase(repo, name || 'HEAD').catch((error) => {
    const isUnknown = error instanceof Problem && error.code === 'no_such_base';
    throw isUnknown ? new Problem(422, 'no_such_ref', verifySays.noSuchRef({ name, repo })) : error;
  });
  const branch = startedOn && (await findCommit(repo, `refs/heads/${startedOn}`)) === commit ? startedOn : null;
  const base = from === undefined ? named.base : from || 'HEAD';
  const fork = await forkOf(repo, { base }, commit, branch);
  const parent =
    fork.base === commit && !base && (!startedOn || name === 'HEAD') && (await findCommit(repo, `${commit}^`));
  return withMessages(repo, { ...fork, ...(parent && { base: parent }), ref: named.ref, commit, branch, pull: null });
}

export async function findSubject(project: Located, { ref, base }: Named): Promise<Found> {
  const { repo } = project;
  if (ref === undefined) return onDisk(project, { base });
  const isPull = PULL.test(ref) && !(await findCommit(repo, ref));
  return (isPull ? ofPull : ofRevision)(repo, { ref, base });
}
