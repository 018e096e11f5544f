// The fixture is what a Zeus with only the first migration stored of two runs, and how it gave them as JSON.
import { join } from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { expect, onTestFinished, test } from 'vitest';
import { PACKAGE_ROOT } from '../../lib/system/machine/installation.ts';
import { cleanEnv, read } from '../support/sandbox.ts';
import { Zeus } from '../support/zeus.ts';

test('a database of the first schema opens whole', async () => {
  const { tables, runs } = JSON.parse(read(import.meta.dirname, 'first-schema.json'));
  const zeus = new Zeus();
  zeus.env = cleanEnv({ ZEUS_HOME: zeus.home });
  onTestFinished(() => zeus.stop());
  const db = await PGlite.create(join(zeus.home, 'database'));
  await db.exec(read(PACKAGE_ROOT, 'prisma/migrations/0001_init/migration.sql'));
  await db.exec(
    "CREATE TABLE zeus_migrations (name TEXT PRIMARY KEY); INSERT INTO zeus_migrations VALUES ('0001_init')",
  );
  for (const [table, rows] of Object.entries(tables))
    await db.query(`INSERT INTO ${table} SELECT * FROM jsonb_populate_recordset(null::${table}, $1)`, [rows]);
  await db.close();
  await zeus.serve();

  const [waiting, finished] = runs;
  expect((await zeus.api('GET', '/runs')).body.runs).toMatchObject(runs);
  expect((await zeus.api('GET', '/spend')).body.total.turns).toBe(
    runs.reduce((sum, run) => sum + (run.agent === 'starter' ? 0 : run.agentCalls), 0),
  );
  expect(await zeus.events(finished.id)).toHaveLength(finished.seq);
  expect(await zeus.report(finished.id)).toMatch(/Result: SUCCESS[\s\S]*\| proved \| QA-01 \|/);
  expect((await zeus.api('POST', '/settings', { defaults: { concurrency: 2 } })).body.defaults.concurrency).toBe(2);
  expect((await zeus.api('POST', `/runs/${waiting.id}/pause`)).body.status).toBe('paused');
});
