import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { runMigrations } from 'graphile-worker';
import type { Pool } from 'pg';
import { PACKAGE_ROOT } from '../installation.ts';
import { Problem } from '../problem.ts';
import { QUEUE_SCHEMA, queueLogger } from './queue.ts';

const MIGRATIONS = join(PACKAGE_ROOT, 'prisma/migrations');
/** "zeus" in ASCII. */
const MIGRATION_LOCK = 0x7a657573;

/** Applies Prisma's SQL migrations without the `prisma` command, all or none, one process at a time. */
export async function migrate(pool: Pool): Promise<void> {
  const folders = await readdir(MIGRATIONS, { withFileTypes: true });
  const known = folders.filter((entry) => entry.isDirectory()).map((entry) => entry.name);
  const client = await pool.connect();
  try {
    await client.query('BEGIN');
    await client.query('SELECT pg_advisory_xact_lock($1)', [MIGRATION_LOCK]);
    await client.query('CREATE TABLE IF NOT EXISTS zeus_migrations (name TEXT PRIMARY KEY)');
    const applied = (await client.query<{ name: string }>('SELECT name FROM zeus_migrations')).rows.map(
      (row) => row.name,
    );
    const unknown = applied.find((name) => !known.includes(name));
    if (unknown) {
      throw new Problem(409, 'database_newer', `A newer Zeus has changed this database (${unknown}). Upgrade Zeus.`);
    }
    for (const name of known.sort().filter((candidate) => !applied.includes(candidate))) {
      await client.query(await readFile(join(MIGRATIONS, name, 'migration.sql'), 'utf8'));
      await client.query('INSERT INTO zeus_migrations (name) VALUES ($1)', [name]);
    }
    await client.query('COMMIT');
  } catch (error) {
    await client.query('ROLLBACK');
    throw error;
  } finally {
    client.release();
  }
  await runMigrations({ pgPool: pool, schema: QUEUE_SCHEMA, logger: queueLogger, noPreparedStatements: true });
}
