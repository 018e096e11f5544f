import { join } from 'node:path';
import { withFileLock } from '../file-lock.ts';
import { messageOf, Problem } from '../problem.ts';
import { getRun } from '../store/read-runs.ts';
import { applyBranch } from '../workspace/apply.ts';
import { poolOf, removeWorktrees } from '../workspace/worktrees.ts';
import type { Engine } from './engine.ts';

/** Brings what has landed so far into the run's folder, or says why not. */
export async function applyRun(engine: Engine, id: string): Promise<void> {
  const { run } = await getRun(engine.db, id);
  const pool = poolOf(engine.home, run);
  const outcome = await withFileLock(join(engine.home, 'apply.lock'), async () => {
    try {
      return await applyBranch(pool, run.branch);
    } catch (error) {
      return { ok: false, message: `${run.branch} was not applied: ${messageOf(error)}` };
    } finally {
      if (run.closed) await removeWorktrees(pool);
    }
  });
  if (!outcome.ok) throw new Problem(409, 'apply_refused', outcome.message);
  await engine.send(id, { type: 'applied', ...outcome });
}
