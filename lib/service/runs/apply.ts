import { join } from 'node:path';
import { say } from '../../core/messages/index.ts';
import { causeOf, Problem } from '../../core/messages/problem.ts';
import type { JobResults } from '../../core/rules/jobs.ts';
import type { Run } from '../../core/rules/state/run.ts';
import { kindOf } from '../../kinds/index.ts';
import { adoptFirstCommit, applyBranch } from '../../system/git/apply.ts';
import { FIRST_COMMIT } from '../../system/git/refs.ts';
import { type Pool, poolOf, removeWorktrees } from '../../system/git/worktrees.ts';
import { withFileLock } from '../../system/machine/file-lock.ts';
import type { Engine } from '../engine/engine.ts';
import { getRun } from '../store/read-runs.ts';
import { requireBranch } from './whereabouts.ts';

export async function applyWork(pool: Pool, run: Run): Promise<JobResults['apply']> {
  const first = run.landedBefore[FIRST_COMMIT.key];
  if (first) await adoptFirstCommit(pool.repo, first.commit);
  return (kindOf(run).work.apply ?? applyBranch)(pool, run);
}

/** Brings what has landed so far into the run's folder, or says why not. */
export async function applyRun(engine: Engine, id: string): Promise<void> {
  const { run } = await getRun(engine.db, id);
  await requireBranch(engine, run);
  const pool = poolOf(engine.home, run);
  const outcome = await withFileLock(join(engine.home, 'apply.lock'), async () => {
    try {
      return await applyWork(pool, run);
    } catch (error) {
      return { ok: false, message: say.project.notApplied({ branch: run.branch, cause: causeOf(error) }) };
    } finally {
      if (run.closed) await removeWorktrees(pool);
    }
  });
  if (!outcome.ok) throw new Problem(409, 'apply_refused', outcome.message);
  await engine.send(id, { type: 'applied', ...outcome });
}
