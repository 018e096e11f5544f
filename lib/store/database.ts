import { EventEmitter } from 'node:events';
import { setFlagsFromString } from 'node:v8';
import { PrismaPg } from '@prisma/adapter-pg';
import pg from 'pg';
import { logger } from '../machine/logger.ts';
import { Clock } from './clock.ts';
import { startEmbedded } from './embedded.ts';
import { type Prisma, PrismaClient } from './generated/client.ts';
import { migrate } from './migrate.ts';
import { listenForChanges } from './notify.ts';
import { reachServer, TRANSACTION_TIMEOUT_MS } from './server.ts';

export type Transaction = Prisma.TransactionClient;

export interface Database {
  prisma: PrismaClient;
  pool: pg.Pool;
  embedded: boolean;
  clock: Clock;
  /** Hints to look again, never the data itself. `run` carries a run's id, or null when any may have changed. */
  changes: EventEmitter<{ run: [id: string | null]; jobs: []; delivered: []; stopping: [] }>;
  close(): Promise<void>;
}

/** A worker has no browsers to tell of other processes' changes, and so needs fewer connections. */
export type Use = 'server' | 'worker';
const CONNECTIONS: Record<Use, number> = { server: 10, worker: 3 };

/** Opens the Postgres server at `url`, or else the embedded database in `home`, and brings its schema up to date. */
export async function openDatabase(home: string, url: string | undefined, use: Use = 'server'): Promise<Database> {
  const source = url ? await reachServer(url, CONNECTIONS[use]) : await startEmbedded(home);
  const pool = new pg.Pool(source.config);
  const lost = (error: Error) => logger.warn(`A database connection was lost: ${error.message}`);
  pool.on('error', lost).on('connect', (client) => client.on('error', lost));
  // Optimising Prisma's WebAssembly costs seconds of CPU in every process, and saves far less.
  setFlagsFromString('--liftoff-only');
  const prisma = new PrismaClient({
    adapter: new PrismaPg(pool),
    transactionOptions: { maxWait: TRANSACTION_TIMEOUT_MS, timeout: TRANSACTION_TIMEOUT_MS },
  });
  const changes: Database['changes'] = new EventEmitter();
  changes.setMaxListeners(0);
  const stopListening = url && use === 'server' ? listenForChanges(source.config, changes) : null;
  const close = async () => {
    await stopListening?.();
    await prisma.$disconnect();
    await pool.end();
    await source.stop();
  };
  const clock = new Clock();
  try {
    await migrate(pool);
    if (url) await clock.set(pool);
  } catch (error) {
    await close();
    throw error;
  }
  return { prisma, pool, embedded: !url, clock, changes, close };
}
