import { setMaxListeners } from 'node:events';
import { coalesce } from '../lib/coalesce.ts';
import type { Engine } from '../lib/engine/engine.ts';
import { sendNotices } from '../lib/engine/webhook.ts';
import { logger } from '../lib/logger.ts';
import { messageOf } from '../lib/problem.ts';
import { ignoreRefusal } from '../lib/rules/draft.ts';
import { consume, type Delivery, deliver } from '../lib/store/queue.ts';
import { runJob } from './run-job.ts';
import { sweep } from './sweep.ts';

/** Jobs at once in one process, over all runs. They mostly wait for other programs. */
const SLOTS = 40;
const SWEEP_EVERY_MS = 1000;
const PASS_ON_AFTER_MS = 1000;

/**
 * Starts working on all runs, or only on those requested of this process. The returned function interrupts the jobs
 * under way, which save their work and go back to the queue.
 */
export async function startWorkers(engine: Engine, scope: 'all' | 'requested'): Promise<() => Promise<void>> {
  const { db } = engine;
  const shutdown = new AbortController();
  setMaxListeners(0, shutdown.signal);
  const running = new Set<string>();
  const handlers = new Set<Promise<void>>();

  async function handle(delivery: Delivery): Promise<void> {
    if (shutdown.signal.aborted || (scope === 'requested' && !engine.requested.has(delivery.run))) {
      return db.embedded ? undefined : deliver(db.prisma, delivery, PASS_ON_AFTER_MS);
    }
    const run = await engine.send(delivery.run, { type: 'job.claim', job: delivery.job }).catch(ignoreRefusal);
    const job = run?.jobs.find(({ id }) => id === delivery.job);
    if (!run || !job) return;
    running.add(`${job.id}/${job.lease}`);
    await runJob(engine, run, job, shutdown.signal).finally(() => running.delete(`${job.id}/${job.lease}`));
  }

  await sweep(engine, running, db.embedded);
  const stopConsuming = await consume(db, SLOTS, (delivery) => {
    const handler = handle(delivery).finally(() => handlers.delete(handler));
    handlers.add(handler);
    return handler;
  });
  const sweepNow = coalesce(async () => {
    if (shutdown.signal.aborted) return;
    await sweep(engine, running, false).catch((error) => logger.warn(`Sweep failed: ${messageOf(error)}`));
  });
  // Apart from the sweep, which a slow webhook must not hold up.
  const notify = coalesce(() => sendNotices(db).catch((error) => logger.warn(`Notices failed: ${messageOf(error)}`)));
  const timer = setInterval(() => Promise.all([sweepNow(), notify()]), SWEEP_EVERY_MS);

  return async () => {
    clearInterval(timer);
    shutdown.abort();
    await Promise.allSettled([sweepNow(), ...handlers]);
    await notify();
    await stopConsuming();
  };
}
