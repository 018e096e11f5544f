import type { Engine } from '../lib/engine/engine.ts';
import { ignoreRefusal } from '../lib/rules/draft.ts';
import { findLeases, overdue, redeliver } from '../lib/store/leases.ts';
import { runsToWake } from '../lib/store/read-runs.ts';

/**
 * Takes back the jobs of workers that are gone, and wakes runs whose time has come. With `alone`, the caller knows
 * that no other worker exists, so no lease needs to run out first.
 */
export async function sweep(engine: Engine, running: ReadonlySet<string>, alone: boolean): Promise<void> {
  const which = alone ? {} : overdue();
  for (const { id, runId, lease } of await findLeases(engine.db, which)) {
    // This process's own leases look overdue after the computer has slept.
    if (running.has(`${id}/${lease}`)) continue;
    await engine.send(runId, { type: 'job.end', job: id, lease, end: { how: 'lost' } }).catch(ignoreRefusal);
  }
  await redeliver(engine.db, which);
  for (const id of await runsToWake(engine.db, Date.now())) await engine.send(id, { type: 'tick' });
}
