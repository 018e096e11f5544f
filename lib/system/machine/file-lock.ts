import { mkdir, open } from 'node:fs/promises';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { tryLock } from 'fs-native-extensions';

export type Unlock = () => Promise<void>;

/** A kernel lock: it holds for as long as its process lives, frozen or not, and never goes stale. */
export async function tryLockFile(path: string): Promise<Unlock | null> {
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  const file = await open(path, 'a', 0o600);
  if (tryLock(file.fd)) return () => file.close();
  await file.close();
  return null;
}

export async function withFileLock<T>(path: string, work: () => Promise<T>, signal?: AbortSignal): Promise<T> {
  let unlock = await tryLockFile(path);
  while (!unlock) {
    await sleep(20, undefined, { signal });
    unlock = await tryLockFile(path);
  }
  try {
    return await work();
  } finally {
    await unlock();
  }
}

/** Only looks, and so is not taken for a holder by another who looks at the same time. */
export async function isLocked(path: string): Promise<boolean> {
  const file = await open(path, 'r').catch(() => null);
  const isHeld = file !== null && !tryLock(file.fd, { shared: true });
  await file?.close();
  return isHeld;
}
