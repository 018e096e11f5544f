// What must hold of a run's folder and branch before a job may work, and before its failure is anybody's fault.

import { Halt, Problem } from '../lib/core/messages/problem.ts';
import { ignoreRefusal } from '../lib/core/rules/draft.ts';
import { commitOf } from '../lib/core/rules/outcome.ts';
import { unknownLandings } from '../lib/core/rules/reconcile.ts';
import type { GitLandings } from '../lib/core/rules/signals.ts';
import type { Run } from '../lib/core/rules/state/run.ts';
import type { Engine } from '../lib/service/engine/engine.ts';
import { drivenElsewhere, rivalIn } from '../lib/service/engine/folder-claim.ts';
import { requireBranch } from '../lib/service/runs/whereabouts.ts';
import { precedes } from '../lib/system/git/git.ts';
import { landedTasks } from '../lib/system/git/refs.ts';
import type { WorkerContext } from './context.ts';

/** Halts the run if its folder is not here, or not this data folder's to drive. Returns whether its branch was gone. */
export async function requireFolder(engine: Engine, run: Run): Promise<boolean> {
  if (!engine.isHome(run)) return false;
  const rival = await rivalIn(engine, run);
  if (rival) throw new Halt(drivenElsewhere(run.dir, rival).said);
  return requireBranch(engine, run).catch((error) => {
    throw error instanceof Problem ? new Halt(error.said) : error;
  });
}

/** Whether the folder or the branch was taken away under a job. The job's next start deals with that. */
export const wasUndermined = (engine: Engine, run: Run) =>
  requireFolder(engine, run).catch((error) => error instanceof Halt);

/** Tells the engine where git differs from the record. Returns whether that has changed the run. */
export async function compareWithGit(
  { engine, run, pool }: WorkerContext,
  confirm: () => Promise<void>,
): Promise<boolean> {
  const landed = await landedTasks(run);
  const rewritten: GitLandings['rewritten'] = [];
  for (const task of run.tasks) {
    const [{ key, redoOf }, was] = [task, commitOf(task)];
    const now = (Object.hasOwn(landed, key) && landed[key]?.commit) || null;
    // A folder that was taken up without its history has commits with no trailers.
    if (was && was !== now && !(await precedes(pool.repo, was, `refs/heads/${run.branch}`)))
      rewritten.push({ key, was, now: now === redoOf ? null : now });
  }
  if (rewritten.length + unknownLandings(run, landed).length === 0) return false;
  if (await engine.send(run.id, { type: 'reconcile', landed, rewritten }).catch(ignoreRefusal)) return true;
  // Another job has said it first, which may have stopped this one.
  await confirm();
  return false;
}
