// Git leaves a ref locked if it is killed, or its folder is moved, while it changes that ref.

import { rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { escapePath, glob } from 'tinyglobby';
import { orMissing } from '../../core/messages/problem.ts';
import type { Run } from '../../core/rules/state/run.ts';
import { gitFolder } from './folders.ts';
import { heldRefsOf, trackingRefsOf, workRefsOf } from './refs.ts';

/** A live git holds a ref for milliseconds. Looks are counted, and not time, so that a machine's sleep is only one. */
const [LOOKS, PAUSE_MS] = [200, 50];

async function identityOf(lock: string): Promise<string | null> {
  const found = await stat(lock).catch(orMissing);
  return found ? `${found.ino} ${found.mtimeMs}` : null;
}

async function removeIfAbandoned(lock: string, pauseMs: number): Promise<void> {
  const first = await identityOf(lock);
  if (!first) return;
  for (let look = 0; look < LOOKS; look++) {
    await sleep(pauseMs);
    if ((await identityOf(lock)) !== first) return;
  }
  await rm(lock, { force: true });
}

/** Removes those of the locks that nobody lets go of. */
export async function clearAbandoned(cwd: string, patterns: string[], pauseMs = PAUSE_MS): Promise<void> {
  const locks = await glob(patterns, { cwd });
  await Promise.all(locks.map((lock) => removeIfAbandoned(join(cwd, lock), pauseMs)));
}

/** Frees the run's own refs, and no others. */
export async function clearAbandonedLocks(
  repo: string,
  run: Pick<Run, 'branch' | 'startedAt'>,
  pauseMs?: number,
): Promise<void> {
  const folders = [workRefsOf(run), heldRefsOf(run), trackingRefsOf(run)];
  const patterns = [`refs/heads/${escapePath(run.branch)}.lock`, ...folders.map((folder) => `${folder}/**/*.lock`)];
  await clearAbandoned(await gitFolder(repo), patterns, pauseMs);
}
