import { basename, dirname, join } from 'node:path';
import type { Engine } from '../engine/engine.ts';
import { adoptFirstCommit, applyBranch } from '../git/apply.ts';
import { fromTop } from '../git/project.ts';
import { FIRST_COMMIT } from '../git/refs.ts';
import { type Pool, poolOf, removeWorktrees } from '../git/worktrees.ts';
import { tickFile } from '../kinds/milestone/plan/tick-file.ts';
import { withFileLock } from '../machine/file-lock.ts';
import { messageOf, Problem } from '../messages/problem.ts';
import type { JobResults } from '../rules/jobs.ts';
import type { Run } from '../rules/run.ts';
import { getRun } from '../store/read-runs.ts';
import { requireBranch } from './whereabouts.ts';

/** Applies the run's branch. A milestone run's plan is ticked as it stands on disk, so the user's edits stay. */
export async function applyWork(pool: Pool, run: Run): Promise<JobResults['apply']> {
  const first = run.landedBefore[FIRST_COMMIT.key];
  if (first) await adoptFirstCommit(pool.repo, first.commit);
  if (!run.milestone) return applyBranch(pool, run);
  const { file } = run.milestone;
  const update = (path: string) => tickFile(run, dirname(path), basename(path));
  const outcome = await applyBranch(pool, run, { path: fromTop(pool, file), update });
  return outcome.ok ? { ...outcome, conflicts: await tickFile(run, run.dir, file) } : outcome;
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
      return { ok: false, message: `${run.branch} was not applied: ${messageOf(error)}` };
    } finally {
      if (run.closed) await removeWorktrees(pool);
    }
  });
  if (!outcome.ok) throw new Problem(409, 'apply_refused', outcome.message);
  await engine.send(id, { type: 'applied', ...outcome });
}
