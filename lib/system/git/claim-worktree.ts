// Which of a run's worktrees a job gets. They are added one at a time, since several checkouts at once are no quicker
// than one after another. A job that has to wait for its own takes any that comes free meanwhile.

import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { tryLockFile, type Unlock } from '../machine/file-lock.ts';

/** An agent's conversation can be resumed only where it began, so those worktrees are kept for their tasks. */
export interface Preference {
  own?: string;
  reserved?: string[];
}

/** The folders in which this process is adding a worktree. It never waits for another process, which may be frozen. */
const adding = new Map<string, Promise<unknown>>();

const LOOK_AGAIN_MS = 20;

/** Locks a worktree's path, and has `checkOut` make it ready. */
export async function claimWorktree<T>(
  folder: string,
  kind: string,
  { own, reserved = [] }: Preference,
  checkOut: (path: string) => Promise<T>,
): Promise<{ worktree: T; unlock: Unlock }> {
  async function claim(path: string) {
    const unlock = (path === own || !reserved.includes(path)) && (await tryLockFile(`${path}.lock`));
    if (!unlock) return null;
    try {
      return { worktree: await checkOut(path), unlock };
    } catch (error) {
      await unlock();
      throw error;
    }
  }

  async function add() {
    for (let number = 1; ; number += 1) {
      const claimed = await claim(join(folder, `${kind}-${number}`));
      if (claimed) return claimed;
    }
  }

  for (;;) {
    const there = (await readdir(folder)).filter((name) => new RegExp(`^${kind}-\\d+$`).test(name));
    for (const path of [...(own?.startsWith(`${folder}/`) ? [own] : []), ...there.map((name) => join(folder, name))]) {
      const claimed = await claim(path);
      if (claimed) return claimed;
    }
    const other = adding.get(folder);
    if (!other) break;
    await Promise.race([other, sleep(LOOK_AGAIN_MS)]);
  }
  const added = add().finally(() => adding.delete(folder));
  adding.set(folder, Promise.allSettled([added]));
  return added;
}
