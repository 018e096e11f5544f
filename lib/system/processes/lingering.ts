// A program that has done its work and does not exit.

import { setTimeout as sleep } from 'node:timers/promises';
import { awakeNow } from '../machine/awake.ts';
import type { Process, ProcessEnd } from './process.ts';

const POLL_MS = 500;

export interface Lingering {
  /** How long the program may be silent while it cleans up. */
  silenceMs: number;
  isDone(): Promise<boolean>;
}

/** A program that has to be stopped has not ended well, whatever its exit code. */
export async function stopOnceDone(child: Process, { silenceMs, isDone }: Lingering): Promise<ProcessEnd> {
  let [output, printedAt] = ['', awakeNow()];
  for (;;) {
    const end = await Promise.race([child.ended, sleep(POLL_MS, null, { ref: false })]);
    if (end) return end;
    if (child.output() !== output) [output, printedAt] = [child.output(), awakeNow()];
    else if (awakeNow() - printedAt >= silenceMs && (await isDone())) return { ...(await child.stop()), ok: false };
  }
}
