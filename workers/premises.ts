// What must hold of a run's folder and branch before a job may work, and before its failure is anybody's fault.

import type { Engine } from '../lib/engine/engine.ts';
import { drivenElsewhere, rivalIn } from '../lib/engine/folder-claim.ts';
import { precedes } from '../lib/git/git.ts';
import { landedTasks } from '../lib/git/refs.ts';
import { Halt, Problem } from '../lib/messages/problem.ts';
import { ignoreRefusal } from '../lib/rules/draft.ts';
import type { Sighting } from '../lib/rules/reconcile.ts';
import { unknownLandings } from '../lib/rules/reconcile.ts';
import type { Run } from '../lib/rules/state/run.ts';
import { requireBranch } from '../lib/runs/whereabouts.ts';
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
  const rewritten: Sighting['rewritten'] = [];
  for (const { key, commit: was, redoOf } of run.tasks) {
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
