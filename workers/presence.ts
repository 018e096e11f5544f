import { messageOf } from '../lib/core/messages/problem.ts';
import type { Engine } from '../lib/service/engine/engine.ts';
import { RENEW_EVERY_MS } from '../lib/service/store/leases.ts';
import { announce, withdraw } from '../lib/service/store/members.ts';
import { coalesce } from '../lib/system/machine/coalesce.ts';
import { hasRoom } from '../lib/system/machine/disk.ts';
import { logger } from '../lib/system/machine/logger.ts';
import { equipment, type WorkerOptions } from './offer.ts';

/** An agent or a toolchain that is installed meanwhile is offered after this. */
const LOOK_AGAIN_MS = 20_000;
/** After the database or this process was away, every lease looks overdue. Their workers get this long to renew them. */
const GRACE_MS = 3 * RENEW_EVERY_MS;

/** Announces a worker, again and again. `url` is where it serves, if it does. */
export async function startPresence(engine: Engine, options: WorkerOptions, url: string | null) {
  const { db, site, instance: id } = engine;
  let had = { at: Date.now(), equipment: await equipment(options) };
  const contact = { since: Date.now(), last: Date.now() };
  let isDraining = false;

  const beat = coalesce(async () => {
    if (Date.now() - had.at > LOOK_AGAIN_MS - RENEW_EVERY_MS)
      had = { at: Date.now(), equipment: await equipment(options) };
    if (!db.embedded) await db.clock.set(db.pool);
    // Alone, it has nobody to leave the work to, and a job's failure tells the user of the disk.
    const isFull = !db.embedded && !engine.requested && !(await hasRoom(engine.home));
    const offer = {
      ...had.equipment,
      reaches: db.embedded ? [] : await engine.peers.sites(),
      runs: engine.requested && [...engine.requested],
      state: isDraining ? ('draining' as const) : isFull ? ('disk_full' as const) : ('ready' as const),
    };
    await announce(db, { id, site, url, offer });
    if (Date.now() - contact.last > GRACE_MS) contact.since = Date.now();
    contact.last = Date.now();
  });
  const tryToBeat = () => beat().catch((error) => logger.warn(`Can't announce this worker: ${messageOf(error)}`));
  await beat();
  const timer = setInterval(tryToBeat, db.embedded ? LOOK_AGAIN_MS : RENEW_EVERY_MS);

  return {
    name: had.equipment.name,
    beat: tryToBeat,
    /** Whether this process has been in touch with the database for long enough to judge others' leases. */
    isSteady: () => db.embedded || (Date.now() - contact.since > GRACE_MS && Date.now() - contact.last <= GRACE_MS),
    drain() {
      isDraining = true;
      return tryToBeat();
    },
    async leave() {
      clearInterval(timer);
      await tryToBeat();
      await withdraw(db, id).catch((error) => logger.debug(error));
    },
  };
}
