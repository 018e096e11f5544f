import type { RunEvent, StoredEvent } from '../../core/rules/events.ts';
import type { Database, Transaction } from './database.ts';
import type { Event } from './generated/client.ts';
import { toJson } from './json.ts';
import { notifyOthers } from './notify.ts';
import { transact } from './outage.ts';
import { STATE_VERSION } from './state.ts';
import type { Stored } from './upgrades/stored.ts';
import { upgradeEvent } from './upgrades/version-2.ts';

export const MAX_EVENTS_PER_PAGE = 1000;
const LAST_SEQ = 2 ** 31 - 1;

/** `lastSeq` is the number of the last. Taking the numbers locks the run's row until the commit, so events become visible in order and without gaps. */
export async function insertEvents(tx: Transaction, runId: string, events: RunEvent[], lastSeq: number): Promise<void> {
  if (events.length === 0) return;
  const at = new Date();
  const first = lastSeq - events.length + 1;
  await tx.event.createMany({
    data: events.map((event, index) => ({
      runId,
      seq: first + index,
      at,
      type: event.type,
      data: toJson({ ...event, version: STATE_VERSION }),
    })),
  });
}

export async function appendEvents(db: Database, runId: string, events: RunEvent[]): Promise<void> {
  await transact(db, async (tx) => {
    const { lastSeq } = await tx.run.update({
      where: { id: runId },
      data: { lastSeq: { increment: events.length } },
      select: { lastSeq: true },
    });
    await insertEvents(tx, runId, events, lastSeq);
    await notifyOthers(db, tx, runId);
  });
  db.changes.emit('run', runId);
}

function stored({ seq, at, data }: Event): StoredEvent {
  const { version, ...event } = data as Stored;
  return { seq, at: at.toISOString(), ...((version === STATE_VERSION ? event : upgradeEvent(event)) as RunEvent) };
}

export async function eventsAfter(db: Database, runId: string, after: number): Promise<StoredEvent[]> {
  // The numbers have no gaps. Without an upper bound, a database that lacks statistics sorts the rest of the log.
  const where = { runId, seq: { gt: after, lte: Math.min(after + MAX_EVENTS_PER_PAGE, LAST_SEQ) } };
  return (await db.prisma.event.findMany({ where, orderBy: { seq: 'asc' } })).map(stored);
}

export async function eventsOfTypes(db: Database, runId: string, types: string[]): Promise<StoredEvent[]> {
  return (await db.prisma.event.findMany({ where: { runId, type: { in: types } }, orderBy: { seq: 'asc' } })).map(
    stored,
  );
}
