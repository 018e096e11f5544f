import { ignoreRefusal } from '../lib/core/rules/draft.ts';
import type { Engine } from '../lib/service/engine/engine.ts';
import { findLeases } from '../lib/service/store/leases.ts';
import { runsToWake } from '../lib/service/store/read-runs.ts';
import { logger } from '../lib/system/machine/logger.ts';

/** Takes back the jobs of workers that are gone. With `all`, the caller knows that no other worker exists. */
export async function takeBackLeases(
  engine: Engine,
  which: 'all' | 'overdue',
  own: { has(lease: string): boolean },
): Promise<void> {
  for (const { id, runId, lease } of await findLeases(engine.db, which)) {
    // This process's own leases look overdue after the computer has slept.
    if (own.has(`${id}/${lease}`)) continue;
    await engine.send(runId, { type: 'job.end', job: id, lease, end: { how: 'lost' } }).catch(ignoreRefusal);
    logger.info({ run: runId, job: id }, 'Lease taken back');
  }
}

export async function wakeRuns(engine: Engine): Promise<void> {
  for (const id of await runsToWake(engine.db, engine.db.clock.now())) await engine.send(id, { type: 'tick' });
}
