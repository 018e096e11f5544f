// What real workers ask of the database, and how soon a killed one's task runs elsewhere.

import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import type { FleetJson } from '../../lib/service/fleet/overview.ts';
import { numbered, requestFor } from '../support/runs.ts';
import { startZeus, type Zeus } from '../support/zeus.ts';

/** Postgres publishes a quiet connection's counts only this late. */
const STATISTICS_LAG_MS = 11_000;
const [IDLE_MS, KILLS] = [20_000, 5];

const request = (tasks: number, script: string) => ({
  ...requestFor(numbered(tasks).map((key) => ({ key, script: `echo Working; ${script}` }))),
  limits: { reassignments: KILLS + 1 },
});

async function until<T>(find: () => Promise<T | false | null | undefined>, everyMs = 250): Promise<T> {
  for (; ; await sleep(everyMs)) {
    const found = await find();
    if (found) return found;
  }
}

export async function measureProcesses(url: string): Promise<void> {
  const client = new pg.Client(url);
  await client.connect();
  const number = async (query: string) => Number((await client.query(`SELECT (${query}) AS n`)).rows[0].n);
  const commits = () => number('SELECT xact_commit FROM pg_stat_database WHERE datname = current_database()');
  const env = { ZEUS_DATABASE_URL: url };
  const server = await startZeus(['serve', '--port', '0', '--slots', '0'], env);
  const workers = new Map<string, Zeus>();

  async function measureLoad(size: number): Promise<void> {
    while (workers.size < size) {
      const name = `w${workers.size}`;
      workers.set(name, await startZeus(['worker', '--name', name, '--drain', '0'], env));
    }
    await sleep(STATISTICS_LAG_MS);
    const quiet = await commits();
    await sleep(IDLE_MS);
    const [before, began] = [await commits(), Date.now()];
    const idlePerMs = (before - quiet) / IDLE_MS;
    const { id } = await server.api<{ id: string }>('/runs', request(24, 'true'));
    await until(() => number(`SELECT count(closed_at) FROM zeus_runs WHERE id = '${id}'`), 2000);
    const connections = await number(`SELECT count(*) - 1 FROM pg_stat_activity WHERE backend_type = 'client backend'`);
    await sleep(STATISTICS_LAG_MS);
    const busy = (await commits()) - before - idlePerMs * (Date.now() - began);
    console.log(
      `${size} workers: ${connections} connections, ${(1000 * idlePerMs).toFixed(1)} transactions a second when idle,`,
      `${(busy / 24).toFixed(0)} more for each task`,
    );
  }

  async function measureTakeover(): Promise<void> {
    const { id } = await server.api<{ id: string }>('/runs', request(1, 'sleep 600'));
    const starts = () =>
      number(`SELECT count(*) FROM zeus_events WHERE run_id = '${id}' AND data::text LIKE '%Working%'`);
    const seconds: string[] = [];
    await until(starts);
    for (let kill = 1; kill <= KILLS; kill += 1) {
      const name = await until(async () => (await server.api<FleetJson>('/fleet')).jobs[0]?.worker);
      const began = Date.now();
      await workers.get(name)?.stop('SIGKILL');
      await until(async () => (await starts()) > kill);
      seconds.push(((Date.now() - began) / 1000).toFixed(1));
    }
    console.log(`From SIGKILL to the agent's first words elsewhere: ${seconds.join(', ')} s`);
  }

  try {
    for (const size of [2, 16]) await measureLoad(size);
    await measureTakeover();
  } finally {
    await Promise.all([server, ...workers.values()].map((process) => process.stop()));
    await client.end();
  }
}
