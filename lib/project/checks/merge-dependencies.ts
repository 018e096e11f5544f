// Two tasks that each add a dependency change neighbouring lines of package.json and much of one lockfile.

import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { changedPaths, git, LITERAL, readFileAt } from '../../system/git/git.ts';
import type { Mender } from '../../system/git/merge.ts';
import type { Worktree } from '../../system/git/worktree-list.ts';
import { inside } from '../../system/machine/inside.ts';
import { mergeManifests } from './merge-manifests.ts';
import { LOCKFILES, managerOfLockfile } from './package-managers.ts';
import { type CheckContext, runCheck } from './run-check.ts';

const isManifest = (path: string) => basename(path) === 'package.json';

async function mendManifest(cwd: string, path: string): Promise<boolean> {
  const [base, ours, theirs] = await Promise.all([':1', ':2', ':3'].map((stage) => readFileAt(cwd, stage, path)));
  const merged = ours && theirs && mergeManifests(base ?? '', ours, theirs);
  if (!merged) return false;
  await writeFile(await inside(cwd, path), merged);
  await git(cwd, ['add', '--', path], LITERAL);
  return true;
}

/** Starts from the landed lockfile, whose versions have been checked, and has the package manager add the rest. */
async function relock(worktree: Worktree, path: string, context: CheckContext): Promise<boolean> {
  const folder = join(worktree.path, dirname(path));
  await git(worktree.path, ['checkout', 'HEAD', '--', path], LITERAL);
  const { relock: command } = await managerOfLockfile(folder, basename(path));
  const { ok } = await runCheck(folder, { name: 'lockfile', command, provesLittle: true }, context);
  if (ok) await git(worktree.path, ['add', '--force', '--', path], LITERAL);
  return ok;
}

/** Mends the manifests and lockfiles in a merge of a task's work. */
export const mendDependencies =
  (worktree: Worktree, context: CheckContext): Mender =>
  async (work, conflicts) => {
    const cwd = worktree.path;
    const left = new Set(conflicts);
    for (const path of conflicts.filter(isManifest)) if (await mendManifest(cwd, path)) left.delete(path);

    const locks = (await changedPaths(cwd, `${work}^`, work)).filter((path) => LOCKFILES.includes(basename(path)));
    if (locks.length === 0 || [...left].some(isManifest)) return [...left];
    // Also where git saw no conflict: lines that merge cleanly need not make a lockfile that installs.
    const landed = await changedPaths(cwd, `${work}^`, 'HEAD');
    for (const path of locks.filter((lock) => landed.includes(lock) && existsSync(join(cwd, lock)))) {
      const bothHaveIt = (await readFileAt(cwd, 'HEAD', path)) !== null && (await readFileAt(cwd, work, path)) !== null;
      if (bothHaveIt && (await relock(worktree, path, context))) left.delete(path);
      else left.add(path);
    }
    return [...left];
  };
