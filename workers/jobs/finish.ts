import { removeDatabases } from '../../lib/checks/postgres.ts';
import { rivalIn } from '../../lib/engine/folder-claim.ts';
import { isFolderMissing } from '../../lib/engine/missing-folder.ts';
import { currentBranch } from '../../lib/git/checkout.ts';
import { Copy } from '../../lib/git/copies/copy.ts';
import { namedHub } from '../../lib/git/copies/hub.ts';
import { isRepository } from '../../lib/git/project.ts';
import { heldRefsOf, removeRefs } from '../../lib/git/refs.ts';
import { removeWorktrees } from '../../lib/git/worktrees.ts';
import type { JobContext } from '../../lib/jobs/context.ts';
import { kindOf } from '../../lib/kinds/index.ts';
import { logger } from '../../lib/machine/logger.ts';
import { removeTree } from '../../lib/machine/remove-tree.ts';
import { english, say } from '../../lib/messages/index.ts';
import { sentences } from '../../lib/messages/message.ts';
import type { JobResults } from '../../lib/rules/jobs.ts';
import { resultOf, shortfallsOf } from '../../lib/rules/result.ts';
import { applyWork } from '../../lib/runs/apply.ts';
import { dropEmptyBranch } from '../../lib/runs/delete.ts';
import { requireBranch } from '../../lib/runs/whereabouts.ts';
import type { WorkerContext } from '../context.ts';

export async function apply({ run, course, pool }: JobContext): Promise<JobResults['apply']> {
  const [before, now] = [run.startedOn, course.makesProject ? undefined : await currentBranch(pool.repo)];
  if (before === now) return applyWork(pool, run);
  const name = (branch: typeof now) => branch ?? say.git.detachedHead;
  return {
    ok: false,
    message: say.git.otherBranch({ branch: run.branch, before: name(before), now: name(now) }),
  };
}

export async function report(context: WorkerContext): Promise<null> {
  const { engine, run } = context;
  await engine.files.writeReport(run).catch((error) => {
    logger.warn(
      `Run ${run.id} ended ${resultOf(context)}, but its report can't be written. ${english(sentences(...shortfallsOf(context)))}`,
    );
    throw error;
  });
  return null;
}

/** A run counts as finished only after this, so whoever sees that finds its files complete and nothing left over. */
export async function close(context: WorkerContext): Promise<null> {
  const { engine, run, pool } = context;
  await removeDatabases(run.id);
  await kindOf(run).work.close?.(context);
  if (isFolderMissing(run) || (await rivalIn(engine, run))) return removeTree(pool.folder).then(() => null);
  await removeWorktrees(pool);
  // Before its marks go.
  await requireBranch(engine, run).catch((error) => logger.debug(error));
  await engine.files.refresh(run.id);
  const hub = namedHub(run);
  if (hub) await new Copy(run, hub, true).bringHome();
  if (isRepository(pool.repo)) await removeRefs(pool.repo, heldRefsOf(run));
  if (context.course.sharesFolder) await dropEmptyBranch(engine, run);
  return run.status === 'cancelled' ? report(context) : null;
}
