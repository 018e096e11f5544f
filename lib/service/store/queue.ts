// Graphile Worker carries a job's id to another process that it was given to. Zeus's own lease decides who may do it.

import { EventEmitter } from 'node:events';
import { Logger, run, runMigrations, type WorkerEvents } from 'graphile-worker';
import type { Pool } from 'pg';
import { messageOf } from '../../core/messages/problem.ts';
import { logger } from '../../system/machine/logger.ts';
import type { Database } from './database.ts';
import type { Delivery } from './dispatching.ts';
import { lostConnection } from './outage.ts';

/** Not Graphile Worker's default, which another program in the same database may be using. */
const QUEUE_SCHEMA = 'zeus_queue';

const queueLogger = new Logger(() => (level, message) => {
  logger[level === 'error' ? 'warn' : 'debug'](message);
});

export const migrateQueue = (pgPool: Pool) =>
  runMigrations({ pgPool, schema: QUEUE_SCHEMA, logger: queueLogger, noPreparedStatements: true });

/** Graphile Worker does not await the query that confirms a delivery, so a lost connection there would end the process. */
function outliveOutage(error: unknown): void {
  if (!lostConnection(error)) throw error;
  logger.warn(`A database connection was lost: ${messageOf(error)}`);
}

/** Starts taking a worker's deliveries. `handle` only begins the job, so that a killed worker leaves none locked. */
export async function consume(db: Database, worker: string, handle: (delivery: Delivery) => void) {
  process.off('unhandledRejection', outliveOutage).on('unhandledRejection', outliveOutage);
  const events: WorkerEvents = new EventEmitter();
  // Graphile Worker keeps one connection for LISTEN alone.
  db.pool.options.max += 1;
  const release = () => {
    db.pool.options.max -= 1;
  };
  let isStopped = false;
  const runner = await run({
    pgPool: db.pool,
    schema: QUEUE_SCHEMA,
    events,
    logger: queueLogger,
    noHandleSignals: true,
    noPreparedStatements: true,
    parsedCronItems: [],
    taskList: { [worker]: (payload) => handle(payload as Delivery) },
    preset: { worker: { concurrentJobs: 1, pollInterval: 2000 } },
  }).catch((error) => {
    release();
    throw error;
  });
  const consumer = {
    /** Graphile Worker gives up when the database stays away, and must then be started anew. */
    isAlive: true,
    async stop() {
      if (isStopped) return;
      isStopped = true;
      await runner.stop().catch((error) => logger.debug(error));
      release();
    },
  };
  const ended = () => {
    consumer.isAlive = false;
  };
  events.on('worker:stop', ended).on('worker:fatalError', ended);
  runner.promise.then(ended, ended);
  return consumer;
}

/** Those to workers that died before they took them. */
export const removeStaleDeliveries = ({ prisma }: Database) => prisma.$executeRaw`
  SELECT 1 FROM zeus_queue.complete_jobs(ARRAY(SELECT id FROM zeus_queue.jobs WHERE run_at < now() - interval '1 minute'))`;
