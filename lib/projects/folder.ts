import { constants, existsSync } from 'node:fs';
import { access, copyFile, mkdir, readdir, realpath, rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { findCommit, pathsIn } from '../git/git.ts';
import { isRepository } from '../git/repository.ts';
import { withFileLock } from '../machine/file-lock.ts';
import { inside } from '../machine/inside.ts';
import { codeOf, messageOf, orMissing, Problem } from '../messages/problem.ts';
import { ARCHIVE, DOCS, PROJECT_VIEWS, STATE_FILE } from '../rules/paths.ts';

const unusable = (dir: string, error: unknown) => {
  const isFile = codeOf(error) === 'ENOTDIR' || codeOf(error) === 'EEXIST';
  const cause = isFile ? 'it, or a part of its path, is a file' : messageOf(error);
  return new Problem(400, 'folder_unwritable', `Can't write to the folder ${dir}: ${cause}.`);
};

/** One name for a folder, however it was reached and whether or not it exists yet. */
export async function canonical(dir: string): Promise<string> {
  try {
    const real = await realpath(dir).catch(orMissing);
    if (real) await readdir(real);
    return real ?? join(await canonical(dirname(dir)), basename(dir));
  } catch (error) {
    throw error instanceof Problem ? error : unusable(dir, error);
  }
}

export function unusedFolder(parent: string, name: string): string {
  for (let number = 1; ; number += 1) {
    const dir = join(parent, number === 1 ? name : `${name}-${number}`);
    if (!existsSync(dir)) return dir;
  }
}

/** A build run only ever writes to a folder that is empty, or that an earlier run made. */
export async function refuseOtherFiles(dir: string): Promise<void> {
  const entries = (await readdir(dir).catch(orMissing)) ?? [];
  const committed = isRepository(dir) && (await findCommit(dir, 'HEAD')) ? await pathsIn(dir, 'HEAD') : [];
  const others = [...new Set([...entries, ...committed])].filter((name) => name !== '.git' && name !== '.DS_Store');
  if (others.length === 0) return;
  const examples = `${others.slice(0, 3).join(', ')}${others.length > 3 ? ', …' : ''}`;
  throw new Problem(
    409,
    'folder_not_empty',
    `${dir} has other files in it (${examples}). Choose an empty or new folder.`,
  );
}

export async function makeWritable(dir: string): Promise<void> {
  // One level at a time: Node's recursive mkdir never returns where the system keeps answering ENOENT, as in /proc.
  if (!existsSync(dirname(dir))) await makeWritable(dirname(dir));
  try {
    if (!existsSync(dir)) await mkdir(dir);
    await access(dir, constants.W_OK | constants.X_OK);
  } catch (error) {
    throw unusable(dir, error);
  }
}

/** The state file stays until the new run's replaces it, so that the folder is never without one. */
export async function archiveViews(dir: string, stamp: string): Promise<void> {
  await mkdir(await inside(dir, ARCHIVE, stamp), { recursive: true });
  for (const name of PROJECT_VIEWS) {
    await copyFile(await inside(dir, DOCS, name), join(dir, ARCHIVE, stamp, name)).catch(orMissing);
    if (name !== STATE_FILE) await rm(join(dir, DOCS, name), { force: true });
  }
}

/** Held while a run's folder is chosen or removed. */
export const withFolderLock = <T>(home: string, work: () => Promise<T>) => withFileLock(join(home, 'start.lock'), work);
