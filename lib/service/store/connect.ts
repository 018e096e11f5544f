import { EventEmitter } from 'node:events';
import { PrismaPg } from '@prisma/adapter-pg';
import pg from 'pg';
import { logger } from '../../system/machine/logger.ts';
import { Clock } from './clock.ts';
import type { Database, Source, Use } from './database.ts';
import { PrismaClient } from './generated/client.ts';
import { KnownRuns } from './known-runs.ts';
import { migrate } from './migrate.ts';
import { listenForChanges } from './notify.ts';
import { notingErrors } from './outage.ts';
import { TRANSACTION_TIMEOUT_MS } from './server.ts';

const MOST_NAMED = 300;

/** Postgres parses a statement that has a name only once. It also keeps it, and lists of values make ever new ones. */
function statementNames(): (statement: { sql: string }) => string {
  const names = new Map<string, string>();
  return ({ sql }) => {
    if (!names.has(sql) && names.size < MOST_NAMED && sql.length < 5000) names.set(sql, `zeus_${names.size}`);
    return names.get(sql) ?? '';
  };
}

/** Connects to a database that is running, and brings its schema up to date. */
export async function connect(source: Source, embedded: boolean, use: Use): Promise<Database> {
  const pool = notingErrors(new pg.Pool(source.config));
  const known = new KnownRuns();
  const lost = (error: Error) => {
    known.forget();
    logger.warn(`A database connection was lost: ${error.message}`);
  };
  pool.on('error', lost).on('connect', (client) => client.on('error', lost));
  const prisma = new PrismaClient({
    // A pooler in front of a server may hand each transaction to a session that has not seen the name.
    adapter: new PrismaPg(pool, embedded ? { statementNameGenerator: statementNames() } : {}),
    transactionOptions: { maxWait: TRANSACTION_TIMEOUT_MS, timeout: TRANSACTION_TIMEOUT_MS },
  });
  const changes: Database['changes'] = new EventEmitter();
  changes.setMaxListeners(0);
  const stopListening = !embedded && use === 'server' ? listenForChanges(source.config, changes) : null;
  const close = async () => {
    await stopListening?.();
    await prisma.$disconnect();
    await pool.end();
    await source.stop();
  };
  const clock = new Clock();
  try {
    await migrate(pool);
    if (!embedded) await (await import('./queue.ts')).migrateQueue(pool);
    if (!embedded) await clock.set(pool);
  } catch (error) {
    await close();
    throw error;
  }
  return { prisma, pool, embedded, clock, known, changes, close };
}
