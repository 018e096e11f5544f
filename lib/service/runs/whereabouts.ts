// A user may move a run's folder or delete its branch at any time. Zeus never makes the folder again.

import { say } from '../../core/messages/index.ts';
import { Problem } from '../../core/messages/problem.ts';
import type { Run } from '../../core/rules/state/run.ts';
import { canonical } from '../../shared/folders/folder.ts';
import type { StateFile } from '../../shared/folders/state-file.ts';
import { findCommit } from '../../system/git/git.ts';
import { clearLeftovers } from '../../system/git/leftovers.ts';
import { projectOf } from '../../system/git/project.ts';
import { landedTasks, markOf } from '../../system/git/refs.ts';
import { hasBranch, putBranchBack } from '../../system/git/repository.ts';
import type { Engine } from '../engine/engine.ts';
import { stateIn } from '../engine/folder-claim.ts';
import { folderMissing, isFolderMissing, isPrepared } from '../engine/missing-folder.ts';
import { findRuns } from '../store/read-runs.ts';
import { moveRepository } from '../store/repositories.ts';
import { moveSpend } from '../store/spend.ts';

/** Puts the branch of an open run back if it has been deleted, and returns whether it had been. */
export async function requireBranch(engine: Engine, run: Run): Promise<boolean> {
  if (isFolderMissing(run)) throw folderMissing(run);
  const { repo } = projectOf(run);
  await clearLeftovers(repo, run);
  if (!isPrepared(run) || (await hasBranch(repo, run.branch))) return false;
  const commit = !run.closed && (await putBranchBack(run));
  if (!commit) throw new Problem(409, 'no_branch', say.project.branchGone({ dir: run.dir, branch: run.branch }));
  await engine.send(run.id, { type: 'branch_restored', commit });
  return true;
}

/** By its state file, or by what only this run leaves in git. */
async function holds(dir: string, run: Run): Promise<boolean> {
  const there = { ...run, dir };
  if (isFolderMissing(there) || !dir.endsWith(run.subfolder ?? '')) return false;
  if (Date.parse((await stateIn(dir))?.startedAt ?? '') === run.startedAt) return true;
  const { repo } = projectOf(there);
  const landed = await landedTasks(there).catch(() => ({}));
  return Object.keys(landed).length > 0 || (await findCommit(repo, markOf(run, 'base'))) !== null;
}

/** Points a run, and the others of its folder, to the place where that is now. One that paused for it goes on. */
export async function moveRun(engine: Engine, run: Run, given: string): Promise<void> {
  const { db, site } = engine;
  const dir = await canonical(given);
  if (dir !== run.dir && !isFolderMissing(run))
    throw new Problem(409, 'folder_present', say.project.stillThere({ dir: run.dir }));
  if (!(await holds(dir, run))) throw new Problem(422, 'other_project', say.project.otherProject({ dir, run: run.id }));
  const [other] = await findRuns(db, { activeDir: dir, site, dir: { not: run.dir } });
  if (other) throw new Problem(409, 'folder_in_use', say.project.otherRunOpen({ run: other.run.id, dir }));
  for (const { run: one } of await findRuns(db, { dir: run.dir, site }, 10_000)) {
    if (!(await holds(dir, one))) continue;
    await engine.request(one.id, { type: 'moved', dir });
    await moveSpend(db, one.id, dir);
  }
  await moveRepository(db, site, run.dir, dir);
}

/** A request in a folder that has been renamed is about the run that was in it before. */
export async function followFolder(engine: Engine, dir: string, { startedAt }: StateFile): Promise<void> {
  const where = { site: engine.site, dir: { not: dir }, state: { path: ['startedAt'], equals: Date.parse(startedAt) } };
  const [found] = await findRuns(engine.db, where);
  if (found && isFolderMissing(found.run)) await moveRun(engine, found.run, dir);
}
