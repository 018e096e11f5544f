import { availableParallelism, cpus } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { awakeNow } from './awake.ts';
import { startingEnv } from './installation.ts';

const WINDOW_MS = 2000;
/** Zeus and the system take a little of an idle core. */
const LEAST_IDLE = 0.7;

const idleMs = () => cpus().reduce((all, { times }) => all + times.idle, 0);

/** Waits until a core has been idle for a moment. False if `deadline` comes first, or `signal` is aborted. */
export async function waitForIdleCore(deadline: number, signal: AbortSignal): Promise<boolean> {
  if (startingEnv.ZEUS_TEST_IDLE_CORE) return !signal.aborted;
  while (availableParallelism() > 1 && awakeNow() < deadline && !signal.aborted) {
    const [before, startedAt] = [idleMs(), performance.now()];
    await sleep(WINDOW_MS, undefined, { signal }).catch(() => {});
    if (!signal.aborted && idleMs() - before >= LEAST_IDLE * (performance.now() - startedAt)) return true;
  }
  return false;
}
