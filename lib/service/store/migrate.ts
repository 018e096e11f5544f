import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Pool, PoolClient } from 'pg';
import { say } from '../../core/messages/index.ts';
import { Problem } from '../../core/messages/problem.ts';
import { PACKAGE_ROOT } from '../../system/machine/installation.ts';

const MIGRATIONS = join(PACKAGE_ROOT, 'prisma/migrations');
/** "zeus" in ASCII. */
const MIGRATION_LOCK = 0x7a657573;

export const appliedMigrations = async (client: PoolClient) =>
  (await client.query<{ name: string }>('SELECT name FROM zeus_migrations ORDER BY name')).rows.map((row) => row.name);

export async function knownMigrations(): Promise<string[]> {
  const folders = await readdir(MIGRATIONS, { withFileTypes: true });
  return folders.flatMap((entry) => (entry.isDirectory() ? entry.name : [])).sort();
}

export async function applyMigrations(client: PoolClient, names: string[]): Promise<void> {
  for (const name of names) {
    await client.query(await readFile(join(MIGRATIONS, name, 'migration.sql'), 'utf8'));
    await client.query('INSERT INTO zeus_migrations (name) VALUES ($1)', [name]);
  }
}

/** A transaction on one connection, which may take its time. */
export async function inLongTransaction<T>(
  pool: Pool,
  mode: string,
  work: (client: PoolClient) => Promise<T>,
): Promise<T> {
  const client = await pool.connect();
  try {
    await client.query(`BEGIN ${mode}; SET LOCAL idle_in_transaction_session_timeout = '2min'`);
    const result = await work(client);
    await client.query('COMMIT');
    return result;
  } catch (error) {
    await client.query('ROLLBACK').catch(() => {});
    throw error;
  } finally {
    client.release();
  }
}

export const lockSchema = (client: PoolClient) => client.query('SELECT pg_advisory_xact_lock($1)', [MIGRATION_LOCK]);

/** Applies Prisma's SQL migrations without the `prisma` command, all or none, one process at a time. */
export async function migrate(pool: Pool): Promise<void> {
  const known = await knownMigrations();
  await inLongTransaction(pool, '', async (client) => {
    const { rows } = await client.query("SELECT to_regclass('zeus_migrations') AS found");
    // Without the lock where there is nothing to do, so that a process which freezes as it starts holds up no other.
    if (rows[0].found && (await appliedMigrations(client)).join() === known.join()) return;
    await lockSchema(client);
    await client.query('CREATE TABLE IF NOT EXISTS zeus_migrations (name TEXT PRIMARY KEY)');
    const applied = await appliedMigrations(client);
    const unknown = applied.find((name) => !known.includes(name));
    if (unknown) throw new Problem(409, 'database_newer', say.server.databaseNewer({ migration: unknown }));
    await applyMigrations(
      client,
      known.filter((name) => !applied.includes(name)),
    );
  });
}
