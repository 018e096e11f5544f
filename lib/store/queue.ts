import { EventEmitter } from 'node:events';
import { Logger, run, type WorkerEvents, type WorkerPool } from 'graphile-worker';
import { logger } from '../logger.ts';
import type { Database, Transaction } from './database.ts';

/** Not Graphile Worker's default, which another program in the same database may be using. */
export const QUEUE_SCHEMA = 'zeus_queue';

export const queueLogger = new Logger(() => (level, message) => {
  logger[level === 'error' ? 'warn' : 'debug'](message);
});

export interface Delivery {
  run: string;
  job: string;
}

/** Delivering a job twice is harmless: only one worker can claim it. */
export async function deliver(tx: Transaction, delivery: Delivery, delayMs = 0): Promise<void> {
  await tx.$executeRaw`
    SELECT zeus_queue.add_job('job', ${JSON.stringify(delivery)}::json, max_attempts => 1,
                              job_key => ${delivery.job}, run_at => now() + ${delayMs}::int * interval '1 ms')`;
}

/** Starts taking deliveries. The returned function stops that, and waits for the handlers under way. */
export async function consume(
  db: Database,
  concurrency: number,
  handle: (delivery: Delivery) => Promise<void>,
): Promise<() => Promise<void>> {
  const events: WorkerEvents = new EventEmitter();
  let workers: WorkerPool | undefined;
  events.on('pool:create', ({ workerPool }) => {
    workers = workerPool;
  });
  // The embedded database does not pass NOTIFY between connections.
  const nudge = (jobs: number) => workers?.nudge(jobs);
  if (db.embedded) db.changes.on('queued', nudge);
  // Graphile Worker keeps one connection for LISTEN alone.
  db.pool.options.max += 1;
  const runner = await run({
    pgPool: db.pool,
    schema: QUEUE_SCHEMA,
    events,
    logger: queueLogger,
    noHandleSignals: true,
    noPreparedStatements: true,
    parsedCronItems: [],
    taskList: { job: (payload) => handle(payload as Delivery) },
    // With a local queue one query serves all idle workers, instead of one query each.
    preset: { worker: { concurrentJobs: concurrency, pollInterval: 2000, localQueue: { size: concurrency } } },
  });
  return async () => {
    db.changes.off('queued', nudge);
    await runner.stop();
    db.pool.options.max -= 1;
  };
}
