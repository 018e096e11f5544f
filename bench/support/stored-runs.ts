import type { Database } from '../../lib/service/store/database.ts';

/** Copies of the database's only run, with its tasks. Their ids are r1, r2 and so on. */
export const copyRun = ({ pool }: Database, count: number) =>
  pool.query(`
    INSERT INTO zeus_runs (id, line, kind, result, status, dir, site, closed_at, state)
      SELECT 'r' || n, 'r' || n, kind, result, status, dir, site, closed_at, state || jsonb_build_object('id', 'r' || n)
      FROM zeus_runs, generate_series(1, ${count}) n;
    INSERT INTO zeus_tasks (run_id, key, position, state)
      SELECT 'r' || n, key, position, state FROM zeus_tasks, generate_series(1, ${count}) n`);
