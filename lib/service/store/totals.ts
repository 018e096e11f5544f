import type { Database } from './database.ts';

interface Totals {
  runs: { status: string; result: string | null; count: number }[];
  decisions: number;
  events: number;
  bytes: number;
  oldestWait: number;
}

export async function readTotals({ prisma }: Database): Promise<Totals> {
  const [totals] = await prisma.$queryRaw<[Totals]>`
    SELECT
      (SELECT coalesce(json_agg(r), '[]') FROM (
        SELECT status, result, count(*) FROM zeus_runs GROUP BY 1, 2) r) AS runs,
      (SELECT count(*)::float8 FROM zeus_decisions WHERE status = 'open') AS decisions,
      (SELECT coalesce(sum(last_seq), 0)::float8 FROM zeus_runs) AS events,
      pg_database_size(current_database())::float8 AS bytes,
      (SELECT coalesce(extract(epoch FROM now() - min(since)), 0)::float8 FROM zeus_jobs WHERE status = 'queued') AS "oldestWait"`;
  return totals;
}
