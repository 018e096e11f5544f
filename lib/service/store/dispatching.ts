import { dispatch, type Fleet, type Member, type OpenJob } from '../../core/rules/dispatch/dispatch.ts';
import type { Database, Transaction } from './database.ts';
import { LEASE_MS } from './leases.ts';
import { LIVE_MS } from './members.ts';
import { transact } from './outage.ts';

/** One more than the lock of the migrations. */
const DISPATCH_LOCK = 0x7a657574;

export interface StoredFleet extends Fleet {
  members: (Member & { seenAt: number })[];
  jobs: (OpenJob & { kind: string; task: string | null; isClaimed: boolean; since: number })[];
}

/** In one statement, and so as it was at one moment. */
export async function readFleet({ embedded }: Database, tx: Transaction): Promise<StoredFleet> {
  const [fleet] = await tx.$queryRaw<[StoredFleet]>`
    SELECT
      (SELECT coalesce(json_agg(w ORDER BY id), '[]') FROM (
        SELECT id, site, url, offer, (extract(epoch FROM seen_at) * 1000)::bigint AS "seenAt",
               ${embedded}::boolean OR seen_at > now() - ${LIVE_MS}::int * interval '1 ms' AS "isLive"
        FROM zeus_workers) w) AS members,
      (SELECT coalesce(json_agg(j ORDER BY position), '[]') FROM (
        SELECT j.id, j.position, run_id AS run, site, worker, needs, j.state ->> 'kind' AS kind, j.state ->> 'task' AS task,
               j.status <> 'queued' AS "isClaimed", (extract(epoch FROM since) * 1000)::bigint AS since
        FROM zeus_jobs j JOIN zeus_runs r ON r.id = run_id
        WHERE j.status = 'queued' OR worker IS NOT NULL) j) AS jobs,
      (SELECT coalesce(json_agg(account), '[]') FROM zeus_pauses WHERE until > now()) AS "pausedAccounts",
      coalesce((SELECT value -> 'agentLimits' FROM zeus_settings WHERE name = 'fleet'), '{}') AS "agentLimits"`;
  return fleet;
}

export interface Delivery {
  run: string;
  job: string;
}

/**
 * Gives the waiting jobs to workers. One process at a time does this, which makes limits hold across the fleet. Returns
 * the jobs of the worker `own`, which need not go through the queue, or null when another process is at it.
 */
export const giveOutJobs = (db: Database, own?: string) =>
  transact(db, async (tx): Promise<Delivery[] | null> => {
    const [{ turn }] = await tx.$queryRaw<[{ turn: boolean | null }]>`
      SELECT CASE WHEN EXISTS (SELECT 1 FROM zeus_jobs WHERE status = 'queued' AND worker IS NULL)
             THEN pg_try_advisory_xact_lock(${DISPATCH_LOCK}) END AS turn`;
    if (!turn) return turn === null ? [] : null;
    const given = dispatch(await readFleet(db, tx)).given.map(({ job, worker }) => ({ id: job.id, worker }));
    if (given.length === 0) return [];
    const taken = await tx.$queryRaw<(Delivery & { worker: string })[]>`
      WITH free AS (
        SELECT id, given.worker FROM zeus_jobs j JOIN json_to_recordset(${JSON.stringify(given)}::json) given(id text, worker text) USING (id)
        WHERE status = 'queued' AND j.worker IS NULL FOR UPDATE OF j SKIP LOCKED
      ), taken AS (
        UPDATE zeus_jobs j SET worker = free.worker, due_at = now() + ${LEASE_MS}::int * interval '1 ms'
        FROM free WHERE j.id = free.id RETURNING j.*
      )
      SELECT run_id AS run, id AS job, worker FROM taken ORDER BY position`;
    const others = taken.filter(({ worker }) => worker !== own);
    if (others.length > 0)
      await tx.$executeRaw`
        SELECT 1 FROM zeus_queue.add_jobs(ARRAY(
          SELECT (worker, json_build_object('run', run, 'job', job), NULL, NULL, 1, NULL, NULL, NULL)::zeus_queue.job_spec
          FROM json_to_recordset(${JSON.stringify(others)}::json) given(run text, job text, worker text)))`;
    return taken.filter(({ worker }) => worker === own);
  });
