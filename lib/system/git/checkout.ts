// Reads the user's own checkout, and changes nothing in it.

import { existsSync } from 'node:fs';
import { realpath, stat } from 'node:fs/promises';
import { relative } from 'node:path';
import { say } from '../../core/messages/index.ts';
import { type Message, sentences } from '../../core/messages/message.ts';
import { Problem } from '../../core/messages/problem.ts';
import { findCommit, git, gitPaths, gitSays, LITERAL, precedes, tryGit } from './git.ts';
import { fromProject, fromTop, type Project } from './project.ts';

const adviceOn = (error: string) =>
  process.platform === 'darwin' &&
  /Operation not permitted|EPERM/.test(error) &&
  say.project.guardedByMacos({ node: process.execPath });

/** Finds the repository that a folder is, or is part of. */
export async function findProject(given: string): Promise<Project & { dir: string }> {
  const refuse = (cause: Message) => new Problem(422, 'not_a_repository', cause);
  if (!existsSync(given)) throw refuse(say.git.noFolder({ dir: given }));
  if (!(await stat(given)).isDirectory()) throw refuse(say.git.notAFolder({ dir: given }));
  const dir = await realpath(given);
  const top = await tryGit(dir, ['rev-parse', '--show-toplevel'], { env: { GIT_CEILING_DIRECTORIES: '' } });
  if (!top.ok) {
    throw refuse(
      /not a git repository/.test(top.error)
        ? say.git.notARepository({ dir: given })
        : sentences(say.git.unusableRepository({ dir: given, cause: gitSays(top.error) }), adviceOn(top.error)),
    );
  }
  const repo = await realpath(top.stdout);
  const project = { repo, subfolder: relative(repo, dir), dir };
  if (project.subfolder && !(await hasCommittedFiles(project)))
    throw refuse(say.git.notCommitted({ dir: given, repo }));
  return project;
}

export const hasCommittedFiles = async (project: Project) =>
  (await tryGit(project.repo, ['ls-tree', '--name-only', `HEAD:${project.subfolder}`])).stdout !== '';

/** Null for a detached HEAD. */
export async function currentBranch(repo: string): Promise<string | null> {
  const { ok, stdout } = await tryGit(repo, ['symbolic-ref', '--quiet', '--short', 'HEAD']);
  return ok ? stdout : null;
}

/** The files on disk that git tracks or would, from the project's folder. */
export async function filesOnDisk(project: Project): Promise<string[]> {
  const listing = ['ls-files', '--cached', '--others', '--exclude-standard', '-z', '--', fromTop(project, '.')];
  return (await gitPaths(project.repo, listing, LITERAL)).map((path) => fromProject(project, path));
}

/** The paths, from the top, in which a folder differs from the last commit. A new folder stands for its files. */
export async function uncommittedIn(repo: string, folder: string): Promise<string[]> {
  const status = ['status', '--porcelain', '--no-renames', '--untracked-files=normal', '-z', '--', folder];
  // Without this, git refreshes the user's index as it looks.
  const entries = await gitPaths(repo, status, { env: { ...LITERAL.env, GIT_OPTIONAL_LOCKS: '0' } });
  return entries.map((entry) => entry.slice(3));
}

export const uncommittedFiles = async (project: Project) =>
  (await uncommittedIn(project.repo, fromTop(project, '.'))).map((path) => fromProject(project, path));

export const isIgnored = async (project: Project, path: string) =>
  (await tryGit(project.repo, ['check-ignore', '--quiet', '--', `./${fromTop(project, path)}`])).ok;

/** The branches of runs through a plan's phases that have commits which the checkout lacks. */
export async function unappliedBranches(repo: string): Promise<string[]> {
  const unmerged = (await findCommit(repo, 'HEAD')) ? ['--no-merged=HEAD'] : [];
  const names = await git(repo, [
    'for-each-ref',
    '--format=%(refname:short)',
    ...unmerged,
    'refs/heads/zeus-phase-*',
    'refs/heads/zeus/phase-*',
  ]);
  const branches = names.split('\n').filter(Boolean);
  const lacking = await Promise.all(branches.map((name) => commitsBeyond(repo, `${name}^`, name)));
  return branches.filter((_, index) => lacking[index]?.length !== 0);
}

/**
 * The commits after `base` up to `tip` of which the checkout has no copy, the oldest first. A copy is known by its
 * author's time and its subject, which a rebase keeps.
 */
export async function commitsBeyond(repo: string, base: string, tip: string): Promise<string[]> {
  const list = async (...range: string[]) => {
    const rows = await git(repo, ['log', '--ignore-missing', '--reverse', '--format=%H %at %s', ...range, '--']);
    return rows
      .split('\n')
      .filter(Boolean)
      .map((row) => row.split(/ (.*)/));
  };
  const copied = new Set((await list('HEAD', `^${base}`)).map(([, mark]) => mark));
  return (await list('--first-parent', tip, `^${base}`)).flatMap(([commit = '', mark]) =>
    copied.has(mark) ? [] : commit,
  );
}

export const isCheckedOut = async (repo: string, branch: string) =>
  (await tryGit(repo, ['for-each-ref', '--format=%(worktreepath)', `refs/heads/${branch}`])).stdout !== '';

/** Whether Zeus can move a branch to this commit without losing a commit or touching a checkout. */
export const mayAdvance = async (repo: string, branch: string, commit: string) =>
  (await precedes(repo, `refs/heads/${branch}`, commit)) && !(await isCheckedOut(repo, branch));
