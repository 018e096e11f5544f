// Read from the database at each scrape, so any one server tells of the whole fleet.
import { Gauge, Registry } from 'prom-client';
import type { Database } from '../store/database.ts';
import { readTotals } from '../store/totals.ts';
import { fleetJson } from './overview.ts';

type Samples = number | [labels: Record<string, string>, value: number][];

export async function metrics(db: Database): Promise<{ text: string; type: string }> {
  const [fleet, totals] = [await fleetJson(db), await readTotals(db)];
  const registry = new Registry();
  function gauge(name: string, help: string, given: Samples): void {
    const samples: Samples = typeof given === 'number' ? [[{}, given]] : given;
    const metric = new Gauge({
      name: `zeus_${name}`,
      help,
      labelNames: Object.keys(samples[0]?.[0] ?? {}),
      registers: [registry],
    });
    for (const [labels, value] of samples) metric.inc(labels, value);
  }
  const { workers, agents, pauses } = fleet;
  const ready = workers.filter(({ state }) => state === 'ready');
  const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

  gauge(
    'runs',
    'Stored runs.',
    totals.runs.map(({ status, result, count }) => [{ status, result: result ?? '' }, count]),
  );
  gauge('open_decisions', 'Questions that wait for a person.', totals.decisions);
  gauge('jobs', 'Open jobs.', [
    [{ state: 'running' }, fleet.running],
    [{ state: 'waiting' }, fleet.waiting],
  ]);
  gauge('oldest_wait_seconds', 'How long the oldest waiting job has waited.', totals.oldestWait);
  gauge(
    'workers',
    'Workers.',
    ['ready', 'draining', 'disk_full', 'lost'].map((state) => [
      { state },
      workers.filter((worker) => worker.state === state).length,
    ]),
  );
  gauge(
    'workers_unconfined',
    'Ready workers that have no sandbox.',
    ready.filter(({ unconfined }) => unconfined).length,
  );
  gauge('slots', 'Slots of ready workers.', sum(ready.map(({ slots }) => slots)));
  gauge('slots_busy', 'Those in use.', sum(ready.map(({ busy }) => busy)));
  gauge(
    'agent_turns',
    'Turns under way.',
    agents.map(({ name, running }) => [{ agent: name }, running]),
  );
  gauge(
    'agent_paused',
    'Whether its provider has turned an agent away.',
    agents.map(({ name }) => [{ agent: name }, Number(pauses.some(({ agent }) => agent === name))]),
  );
  gauge('events', 'Stored events.', totals.events);
  gauge('database_bytes', 'The size of the database.', totals.bytes);
  gauge('server_memory_bytes', 'The resident memory of this server.', process.memoryUsage.rss());
  return { text: await registry.metrics(), type: registry.contentType };
}
