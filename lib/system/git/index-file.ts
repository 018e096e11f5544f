// Git goes by whole seconds, and reads a file again if that is no older than the index.

import { cp, stat, utimes } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';

/** The clock that dates files is behind by up to one tick. */
const TICK_MS = 20;

/** A quicker checkout has too few files to matter. */
const LEAST_CHECKOUT_MS = 200;

/** A copy with a later time would hide an edit that keeps a file's size and comes in the second of its checkout. */
export const copyIndex = (from: string, to: string) => cp(from, to, { preserveTimestamps: true });

/**
 * After a checkout that took `checkoutMs`, each of git's next commands would read all that was written in its last
 * second. Where that is slower than waiting, this lets the second pass and dates the index after it. Nothing may write
 * to the files meanwhile.
 */
export async function ageIndex(index: string, checkoutMs: number): Promise<void> {
  const { mtimeMs } = await stat(index);
  const [usedMs, nextSecond] = [mtimeMs % 1000, Math.floor(mtimeMs / 1000) + 1];
  // Reading them takes under half as long as writing did, and about five commands would do it.
  const rereadingMs = 2 * Math.min(usedMs, checkoutMs);
  if (checkoutMs < LEAST_CHECKOUT_MS || rereadingMs < 1000 - usedMs) return;
  await sleep(1000 - usedMs + TICK_MS);
  await utimes(index, nextSecond, nextSecond);
}
