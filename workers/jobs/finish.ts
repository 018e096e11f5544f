import { applyWork } from '../../lib/engine/apply-run.ts';
import { rivalIn } from '../../lib/engine/folder-claim.ts';
import { isFolderMissing } from '../../lib/engine/missing-folder.ts';
import { requireBranch } from '../../lib/engine/whereabouts.ts';
import { logger } from '../../lib/logger.ts';
import { removeTree } from '../../lib/remove-tree.ts';
import type { JobResults } from '../../lib/rules/jobs.ts';
import { resultOf, shortfallsOf } from '../../lib/rules/result.ts';
import { currentBranch } from '../../lib/workspace/checkout.ts';
import { Copy } from '../../lib/workspace/fleet/copy.ts';
import { namedHub } from '../../lib/workspace/fleet/hub.ts';
import { removeDatabases } from '../../lib/workspace/postgres.ts';
import { heldRefsOf, removeRefs } from '../../lib/workspace/refs.ts';
import { isRepository } from '../../lib/workspace/repository.ts';
import { removeWorktrees } from '../../lib/workspace/worktrees.ts';
import type { JobContext } from '../job-context.ts';

export async function apply({ run, pool }: JobContext): Promise<JobResults['apply']> {
  const [then, now] = [run.startedOn, run.kind === 'build' ? undefined : await currentBranch(pool.repo)];
  if (then === now) return applyWork(pool, run);
  const name = (branch: typeof now) => branch ?? 'a detached HEAD';
  return {
    ok: false,
    message: `${run.branch} was not applied: it began on ${name(then)}, and you are now on ${name(now)}.`,
  };
}

export async function report({ engine, run }: JobContext): Promise<null> {
  await engine.files.writeReport(run).catch((error) => {
    logger.warn(
      `Run ${run.id} ended ${resultOf(run)}, but its report can't be written. ${shortfallsOf(run).join(' ')}`,
    );
    throw error;
  });
  return null;
}

/** A run counts as finished only after this, so whoever sees that finds its files complete and nothing left over. */
export async function close(context: JobContext): Promise<null> {
  const { engine, run, pool } = context;
  await removeDatabases(run.id);
  if (isFolderMissing(run) || (await rivalIn(engine, run))) return removeTree(pool.folder).then(() => null);
  await removeWorktrees(pool);
  // Before its marks go.
  await requireBranch(engine, run).catch((error) => logger.debug(error));
  await engine.files.refresh(run.id);
  const hub = namedHub(run);
  if (hub) await new Copy(run, hub, true).bringHome();
  if (isRepository(pool.repo)) await removeRefs(pool.repo, heldRefsOf(run));
  return run.status === 'cancelled' ? report(context) : null;
}
