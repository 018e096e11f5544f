import { english, say } from '../../lib/core/messages/index.ts';
import { sentences } from '../../lib/core/messages/message.ts';
import type { JobResults } from '../../lib/core/rules/jobs.ts';
import { resultOf, shortfallsOf } from '../../lib/core/rules/result.ts';
import { kindOf } from '../../lib/kinds/index.ts';
import { removeServiceData } from '../../lib/project/checks/environment/services/start.ts';
import { rivalIn } from '../../lib/service/engine/folder-claim.ts';
import { isFolderMissing } from '../../lib/service/engine/missing-folder.ts';
import { applyWork } from '../../lib/service/runs/apply.ts';
import { dropEmptyBranch } from '../../lib/service/runs/delete.ts';
import { requireBranch } from '../../lib/service/runs/whereabouts.ts';
import type { JobContext } from '../../lib/shared/jobs/context.ts';
import { currentBranch } from '../../lib/system/git/checkout.ts';
import { Copy } from '../../lib/system/git/copies/copy.ts';
import { namedHub } from '../../lib/system/git/copies/hub.ts';
import { clearLeftovers } from '../../lib/system/git/leftovers.ts';
import { isRepository } from '../../lib/system/git/project.ts';
import { heldRefsOf, removeRefs } from '../../lib/system/git/refs.ts';
import { removeWorktrees } from '../../lib/system/git/worktrees.ts';
import { logger } from '../../lib/system/machine/logger.ts';
import { removeTree } from '../../lib/system/machine/remove-tree.ts';
import type { WorkerContext } from '../context.ts';

export async function apply(context: JobContext): Promise<JobResults['apply']> {
  const { run, rules, pool, home } = context;
  const [before, now] = [run.startedOn, rules.folder === 'created' ? undefined : await currentBranch(pool.repo)];
  if (before === now) return applyWork(home, context);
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
  await removeServiceData(run.id);
  await kindOf(run).work.close?.(context);
  if (isFolderMissing(run) || (await rivalIn(engine, run))) return removeTree(pool.folder).then(() => null);
  await clearLeftovers(pool.repo, run);
  await removeWorktrees(pool, (edits) => context.report({ edits }));
  // Before its marks go.
  await requireBranch(engine, run).catch((error) => logger.debug(error));
  await engine.files.refresh(run.id);
  const hub = namedHub(run);
  if (hub) await new Copy(run, hub, true).bringHome();
  if (isRepository(pool.repo)) await removeRefs(pool.repo, heldRefsOf(run));
  if (context.rules.folder === 'shared') await dropEmptyBranch(engine, run);
  return run.status === 'cancelled' ? report(context) : null;
}
