import { constants, existsSync } from 'node:fs';
import { access, copyFile, mkdir, readdir, realpath, rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { say } from '../../core/messages/index.ts';
import { codeOf, messageOf, orMissing, Problem } from '../../core/messages/problem.ts';
import { ARCHIVE, DOCS, PROJECT_VIEWS, STATE_FILE } from '../../core/rules/paths.ts';
import { withFileLock } from '../../system/machine/file-lock.ts';
import { inside } from '../../system/machine/inside.ts';

const unusable = (dir: string, error: unknown) => {
  const isFile = codeOf(error) === 'ENOTDIR' || codeOf(error) === 'EEXIST';
  const cause = isFile ? say.project.isAFile : messageOf(error);
  return new Problem(400, 'folder_unwritable', say.project.unwritable({ dir, cause }));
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
