// Opening and listing runs in an embedded database that holds much, and then ten times as much.

import { openDatabase } from '../../lib/service/store/database.ts';
import { median, msOf, repeat } from '../support/figures.ts';
import { carryOut, numbered, requestFor } from '../support/runs.ts';
import { copyRun } from '../support/stored-runs.ts';
import { newFolder, startZeus, withZeus } from '../support/zeus.ts';

const REPEATS = 41;

/** Copies of a real run, which itself gets half of the events. */
async function filled(runs: number, events: number) {
  const ZEUS_HOME = newFolder();
  const request = requestFor(numbered(6).map((key) => ({ key })));
  const { id, seq } = (await withZeus((zeus) => carryOut(zeus, request), { ZEUS_HOME })).run;
  const db = await openDatabase(ZEUS_HOME, undefined);
  const line = JSON.stringify({
    type: 'agent',
    task: 't000',
    role: 'implementer',
    event: { type: 'text', text: 'A line.' },
  });
  await copyRun(db, runs - 1);
  await db.pool.query(`
    INSERT INTO zeus_events (run_id, seq, at, type, data)
      SELECT CASE n % 2 WHEN 0 THEN '${id}' ELSE 'r' || (1 + n % ${runs - 1}) END, ${seq} + (n + 1) / 2, now(), 'agent', '${line}'
      FROM generate_series(1, ${events}) n`);
  await db.close();
  return { id, zeus: await startZeus(undefined, { ZEUS_HOME }) };
}

const REQUESTS: Record<string, (id: string) => string[]> = {
  'Opening a run': (id) => [`/runs/${id}`, `/runs/${id}/events`],
  'Listing runs': () => ['/runs?limit=30'],
  'Searching for what no run has': () => ['/runs?limit=30&q=nothing'],
};

export async function data(): Promise<void> {
  const stores = [await filled(1000, 100_000), await filled(10_000, 1_000_000)];
  for (const [name, paths] of Object.entries(REQUESTS)) {
    const time = ({ id, zeus }: (typeof stores)[0]) => msOf(() => Promise.all(paths(id).map((path) => zeus.api(path))));
    const pairs = await repeat(REPEATS, () => repeat(2, async (index) => (stores[index] ? time(stores[index]) : 0)));
    const [small = 0, large = 0] = stores.map((_, index) => median(pairs.map((pair) => pair[index] ?? 0)));
    console.log(`${name}: ${small.toFixed(1)} ms, then ${large.toFixed(1)} ms, ${(large / small).toFixed(2)}×`);
  }
  await Promise.all(stores.map(({ zeus }) => zeus.stop()));
}
