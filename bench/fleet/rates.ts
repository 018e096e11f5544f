// How often Zeus's own queries can be made, against the rows of 1,000 busy workers.

import { tmpdir } from 'node:os';
import type { Offer } from '../../lib/core/rules/dispatch/dispatch.ts';
import { type Database, openDatabase } from '../../lib/service/store/database.ts';
import { giveOutJobs } from '../../lib/service/store/dispatching.ts';
import { appendEvents } from '../../lib/service/store/events.ts';
import { renewLease } from '../../lib/service/store/leases.ts';
import { announce } from '../../lib/service/store/members.ts';
import { median } from '../support/figures.ts';

const [SLOTS, WINDOW_MS, REPEATS] = [4, 3000, 3];
const OFFER: Offer = {
  name: 'worker',
  slots: SLOTS,
  agents: ['command'],
  tools: ['chromium'],
  reaches: ['home'],
  runs: null,
  state: 'ready',
  unconfined: null,
  confinedAgents: ['command'],
};

/** A run per worker, whose jobs fill its slots, and one more job that waits. */
async function fill({ pool }: Database, workers: number): Promise<void> {
  await pool.query(`TRUNCATE zeus_runs, zeus_workers CASCADE;
    INSERT INTO zeus_workers (id, site, url, offer, seen_at)
      SELECT 'w' || n, CASE n WHEN 0 THEN 'home' ELSE 's' || n END, CASE n WHEN 0 THEN 'http://home' END,
             '${JSON.stringify(OFFER)}', now() + interval '1 hour' FROM generate_series(0, ${workers - 1}) n;
    INSERT INTO zeus_runs (id, line, kind, status, dir, site, state)
      SELECT 'r' || n, 'r' || n, 'any', 'running', '/' || n, 'home', '{}' FROM generate_series(0, ${workers - 1}) n;
    INSERT INTO zeus_jobs (id, run_id, status, lease, due_at, worker, needs, state)
      SELECT 'j' || n || '-' || k, 'r' || n, CASE k WHEN 0 THEN 'queued' ELSE 'running' END, 1, now(),
             CASE WHEN k > 0 THEN 'w' || n END, '{"home": false, "slot": true, "agent": "command", "tools": []}',
             '{"kind": "turn", "task": "a"}' FROM generate_series(0, ${workers - 1}) n, generate_series(0, ${SLOTS}) k;
    ANALYZE`);
}

/** Calls per second: the median of the repeats. */
async function rate(callers: number, call: (count: number) => Promise<unknown>): Promise<string> {
  const rates: number[] = [];
  for (let repeat = 0; repeat < REPEATS; repeat += 1) {
    const began = performance.now();
    let count = 0;
    const caller = async () => {
      while (performance.now() - began < WINDOW_MS) await call(count++);
    };
    await Promise.all(Array.from({ length: callers }, caller));
    rates.push((1000 * count) / (performance.now() - began));
  }
  return `${median(rates).toFixed(1)} a second`;
}

export async function measureRates(url: string): Promise<void> {
  const db = await openDatabase(tmpdir(), url);
  try {
    for (const workers of [10, 100, 1000]) {
      await fill(db, workers);
      console.log(`Passes over the queue, ${workers} workers: ${await rate(1, () => giveOutJobs(db))}`);
    }
    const line = {
      type: 'agent',
      task: 'a',
      role: 'implementer',
      event: { type: 'text', text: `${'word '.repeat(20)}\n` },
    } as const;
    const calls: Record<string, (index: number) => Promise<unknown>> = {
      'Renewals of a lease': (index) => renewLease(db, `j${index}-1`, 1),
      Announcements: (index) => announce(db, { id: `w${index}`, site: `s${index}`, url: null, offer: OFFER }),
      'Batches of output': (index) => appendEvents(db, `r${index}`, [line]),
    };
    for (const [name, call] of Object.entries(calls))
      console.log(`${name}: ${await rate(10, (count) => call(count % 1000))}`);
  } finally {
    await db.close();
  }
}
