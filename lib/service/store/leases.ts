import { startingEnv } from '../../system/machine/installation.ts';
import type { Database, Transaction } from './database.ts';

/** Graphile Worker keeps a killed worker's jobs for four hours. These leases give them up in seconds. */
export const LEASE_MS = Number(startingEnv.ZEUS_TEST_LEASE_MS ?? 9000);
export const RENEW_EVERY_MS = Math.min(2000, LEASE_MS / 4);

const LEASED = { in: ['running', 'stopping'] };

export const nextDueAt = ({ clock }: Database) => new Date(clock.now() + LEASE_MS);

/** Renews a lease and says whether its job should go on. */
export async function renewLease(db: Database, id: string, lease: number): Promise<'running' | 'stopping' | 'lost'> {
  const [job] = await db.prisma.job.updateManyAndReturn({
    where: { id, lease, status: LEASED },
    data: { dueAt: nextDueAt(db) },
    select: { status: true },
  });
  return job ? (job.status as 'running' | 'stopping') : 'lost';
}

/** The id of the job's run, while the lease holds. */
export const runOfLease = async ({ prisma }: Database, id: string, lease: number) =>
  (await prisma.job.findFirst({ where: { id, lease, status: LEASED }, select: { runId: true } }))?.runId;

export const findLeases = ({ prisma, clock }: Database, which: 'all' | 'overdue') =>
  prisma.job.findMany({
    where: { status: LEASED, ...(which === 'overdue' && { dueAt: { lt: new Date(clock.now()) } }) },
    select: { id: true, runId: true, lease: true },
  });

/** Whether a job is still this worker's to claim. It stays so until the transaction ends. */
export const isGivenTo = async (tx: Transaction, job: string, worker: string) =>
  (await tx.$executeRaw`SELECT 1 FROM zeus_jobs WHERE id = ${job} AND worker = ${worker} FOR UPDATE`) > 0;

/** A worker can die or leave between being given a job and claiming it. */
export const takeBackUnclaimed = ({ prisma }: Database) => prisma.$executeRaw`
  UPDATE zeus_jobs SET worker = NULL WHERE id IN (
    SELECT id FROM zeus_jobs
    WHERE status = 'queued' AND worker IS NOT NULL AND (due_at < now() OR worker NOT IN (
      SELECT id FROM zeus_workers WHERE offer ->> 'state' = 'ready'))
    FOR UPDATE SKIP LOCKED)`;
