// A backup is gzipped lines: a header in JSON, then `table<TAB>row in JSON` for each row, then `end<TAB>count of rows`.

import { randomUUID } from 'node:crypto';
import { createReadStream, createWriteStream } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import type { PoolClient } from 'pg';
import type { Database } from './database.ts';
import { appliedMigrations, inLongTransaction } from './migrate.ts';

export const FORMAT = 'zeus-backup';

/** A run comes before what refers to it. Workers are not kept: they announce themselves. */
export const TABLES = [
  'runs',
  'tasks',
  'decisions',
  'jobs',
  'events',
  'artifacts',
  'notices',
  'settings',
  'pauses',
  'tokens',
  'spend',
  'pulls',
  'repositories',
  'lessons',
  'attempts',
  'schedules',
  'threads',
].map((name) => `zeus_${name}`);

async function* linesOf(client: PoolClient): AsyncGenerator<string> {
  yield `${JSON.stringify({ format: FORMAT, version: 1, migrations: await appliedMigrations(client) })}\n`;
  let count = 0;
  for (const table of TABLES) {
    await client.query(`DECLARE backup CURSOR FOR SELECT to_jsonb(t)::text AS json FROM ${table} t`);
    const next = async () => (await client.query(`FETCH ${table === 'zeus_artifacts' ? 1 : 500} FROM backup`)).rows;
    for (let rows = await next(); rows.length > 0; rows = await next()) {
      count += rows.length;
      yield rows.map(({ json }) => `${table}\t${json}\n`).join('');
    }
    await client.query('CLOSE backup');
  }
  yield `end\t${count}\n`;
}

/** All that is stored, as it was at one moment. */
export const writeBackup = ({ pool }: Database, path: string) =>
  inLongTransaction(pool, 'ISOLATION LEVEL REPEATABLE READ READ ONLY', (client) =>
    pipeline(linesOf(client), createGzip(), createWriteStream(path, { mode: 0o600, flush: true })),
  ).catch((error) => rm(path, { force: true }).then(() => Promise.reject(error)));

/** By way of a file in `folder`, so that no slow reader holds the database. */
export async function backupStream(db: Database, folder: string): Promise<ReadableStream> {
  const path = join(folder, `backup-${randomUUID()}`);
  await writeBackup(db, path);
  return Readable.toWeb(createReadStream(path).once('open', () => rm(path, { force: true }))) as ReadableStream;
}
