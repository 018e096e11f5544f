// The fleet's workers, as they announce themselves.
import type { Member, Offer } from '../../core/rules/dispatch/dispatch.ts';
import type { Database } from './database.ts';
import { toJson } from './json.ts';

/** A worker that has been silent for longer gets no work. The embedded database's only one is its own process. */
export const LIVE_MS = 8000;
/** Until then it is listed as lost. */
const LISTED_MS = 10 * 60_000;

const since = ({ clock }: Database, ms: number) => new Date(clock.now() - ms);
const lately = (db: Database) => (db.embedded ? undefined : { gt: since(db, LIVE_MS) });

export async function announce(db: Database, { id, site, url, offer }: Omit<Member, 'isLive'>): Promise<void> {
  const data = { site, url, seenAt: since(db, 0), offer: toJson(offer) };
  await db.prisma.worker.upsert({ where: { id }, create: { id, ...data }, update: data, select: { id: true } });
}

export const withdraw = ({ prisma }: Database, id: string) => prisma.worker.deleteMany({ where: { id } });

export const forgetWorkers = (db: Database, which: 'all' | 'lost') =>
  db.prisma.worker.deleteMany({ where: which === 'all' ? {} : { seenAt: { lt: since(db, LISTED_MS) } } });

export const countLive = (db: Database, site?: string) =>
  db.prisma.worker.count({ where: { site, seenAt: lately(db) } });

export async function liveOffers(db: Database): Promise<Offer[]> {
  const rows = await db.prisma.worker.findMany({ where: { seenAt: lately(db) } });
  return rows.map(({ offer }) => offer as unknown as Offer);
}

/** The one that was heard last comes first. */
export async function liveServers(db: Database, site?: string) {
  const rows = await db.prisma.worker.findMany({
    where: { site, url: { not: null }, seenAt: lately(db) },
    orderBy: { seenAt: 'desc' },
    select: { id: true, site: true, url: true },
  });
  return rows as { id: string; site: string; url: string }[];
}
