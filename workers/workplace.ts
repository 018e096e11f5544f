// Where a job works: in the project's repository if that is on this machine, else in a mirror of it.
import { setTimeout as sleep } from 'node:timers/promises';
import { taskOf } from '../lib/core/rules/run.ts';
import type { Job } from '../lib/core/rules/state/job.ts';
import type { Run } from '../lib/core/rules/state/run.ts';
import { workOf } from '../lib/core/rules/task.ts';
import type { Engine } from '../lib/service/engine/engine.ts';
import { mirrored, mirrorPool, openMirror } from '../lib/service/fleet/mirror.ts';
import { passFor } from '../lib/service/fleet/passes.ts';
import { findArtifact } from '../lib/service/store/artifacts.ts';
import type { Database } from '../lib/service/store/database.ts';
import { isOutage } from '../lib/service/store/outage.ts';
import { SHARED_DOCUMENTS } from '../lib/shared/jobs/shared-documents.ts';
import { Copy } from '../lib/system/git/copies/copy.ts';
import { type Custody, homeCustody } from '../lib/system/git/copies/custody.ts';
import { type Hub, HubAway, namedHub, ownNames } from '../lib/system/git/copies/hub.ts';
import { HubCustody, type Patience } from '../lib/system/git/copies/hub-custody.ts';
import { clearLeftovers } from '../lib/system/git/leftovers.ts';
import { workRef } from '../lib/system/git/refs.ts';
import { type Pool, poolOf } from '../lib/system/git/worktrees.ts';
import { awakeNow } from '../lib/system/machine/awake.ts';

/** Less than the default of `stallMs`, so that a run pauses for its hub before it counts as stalled. */
const HUB_PATIENCE_MS = 10 * 60_000;

export interface Workplace {
  run: Run;
  pool: Pool;
  custody: Custody;
}

/** A job that is told to stop still gets one try, to hand its work over. */
const patience =
  (signal: AbortSignal): Patience =>
  async (work) => {
    for (const deadline = awakeNow() + HUB_PATIENCE_MS; ; await sleep(1000)) {
      try {
        return await work();
      } catch (error) {
        if (signal.aborted || awakeNow() > deadline || !(error instanceof HubAway || isOutage(error))) throw error;
      }
    }
  };

const serverHub = ({ db, peers }: Engine, run: Run, lease: string): Hub => ({
  names: ownNames(run),
  async locate() {
    const url = await peers.urlOf(run.site ?? '');
    return url ? { url: `${url}/git/${run.id}`, authorization: await passFor(db, 'job', lease) } : null;
  },
});

async function sharedDocuments(db: Database, run: Run): Promise<Record<string, string>> {
  const artifact = await findArtifact(db, run.id, SHARED_DOCUMENTS);
  return artifact ? JSON.parse(Buffer.from(artifact.bytes).toString()) : {};
}

export async function workplaceOf(
  engine: Engine,
  stored: Run,
  job: Job,
  signal: AbortSignal,
  confirm: () => Promise<void>,
): Promise<Workplace> {
  const isHome = engine.isHome(stored);
  const run = isHome ? stored : mirrored(engine.home, stored);
  const pool = isHome ? poolOf(engine.home, run) : mirrorPool(engine.home, run);
  const ref = job.task === null ? null : workRef(run, workOf(taskOf(run, job.task)));
  const claim = `${job.id}/${job.lease}`;
  // Those numbers come again after a restore, and git still knows their first holders.
  const lease = { name: `${claim} at ${job.claimedAt}`, ref, confirm };
  const hub = namedHub(run) ?? (isHome ? null : serverHub(engine, run, claim));
  if (!hub) return { run, pool, custody: homeCustody(run, lease, engine.db.embedded) };
  if (!isHome) {
    await openMirror(pool.repo, pool.subfolder, await sharedDocuments(engine.db, run));
    await clearLeftovers(pool.repo, run);
  }
  return { run, pool, custody: new HubCustody(run, new Copy(run, hub, isHome), lease, patience(signal)) };
}
