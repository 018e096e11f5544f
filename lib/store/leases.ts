import type { Database } from './database.ts';
import type { Prisma } from './generated/client.ts';
import { deliver } from './queue.ts';

/** Graphile Worker keeps a killed worker's jobs for four hours. These leases give them up in seconds. */
export const LEASE_MS = 12_000;
export const RENEW_EVERY_MS = 2000;

export const nextDueAt = () => new Date(Date.now() + LEASE_MS);

/** Renews a lease and says whether its job should go on. */
export async function renewLease(db: Database, id: string, lease: number): Promise<'running' | 'stopping' | 'lost'> {
  const [job] = await db.prisma.job.updateManyAndReturn({
    where: { id, lease, status: { in: ['running', 'stopping'] } },
    data: { dueAt: nextDueAt() },
    select: { status: true },
  });
  return job ? (job.status as 'running' | 'stopping') : 'lost';
}

export const overdue = (): Prisma.JobWhereInput => ({ dueAt: { lt: new Date() } });

export const findLeases = (db: Database, which: Prisma.JobWhereInput) =>
  db.prisma.job.findMany({
    where: { status: { in: ['running', 'stopping'] }, ...which },
    select: { id: true, runId: true, lease: true },
  });

/** A worker can die between taking a delivery and claiming its job, so a job that stays queued is delivered again. */
export async function redeliver(db: Database, which: Prisma.JobWhereInput): Promise<void> {
  const jobs = await db.prisma.job.updateManyAndReturn({
    where: { status: 'queued', ...which },
    data: { dueAt: nextDueAt() },
    select: { id: true, runId: true, position: true },
  });
  jobs.sort((a, b) => a.position - b.position);
  for (const { id, runId } of jobs) await deliver(db.prisma, { run: runId, job: id });
  if (jobs.length > 0) db.changes.emit('queued', jobs.length);
}
