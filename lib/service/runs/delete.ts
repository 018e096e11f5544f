import { existsSync } from 'node:fs';
import { readdir, rename, rmdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { orMissing } from '../../core/messages/problem.ts';
import { hasLanded } from '../../core/rules/outcome.ts';
import { ARCHIVE, DOCS, PROJECT_VIEWS } from '../../core/rules/paths.ts';
import { requireEnded } from '../../core/rules/require-ended.ts';
import { lineOf } from '../../core/rules/run.ts';
import type { Run } from '../../core/rules/state/run.ts';
import { previewPool } from '../../project/apps/previews.ts';
import { canonical, withFolderLock } from '../../shared/folders/folder.ts';
import { readStateFile } from '../../shared/folders/state-file.ts';
import { isCheckedOut } from '../../system/git/checkout.ts';
import { tryGit } from '../../system/git/git.ts';
import { othersCommits } from '../../system/git/own-commits.ts';
import { isRepository, projectOf } from '../../system/git/project.ts';
import { heldRefsOf, removeRefs, stampOf, trackingRefsOf, workRefsOf } from '../../system/git/refs.ts';
import { removeWorktrees } from '../../system/git/worktrees.ts';
import { inside, removeInside } from '../../system/machine/inside.ts';
import { removeTree } from '../../system/machine/remove-tree.ts';
import { workArea } from '../../system/machine/work-folder.ts';
import type { Engine } from '../engine/engine.ts';
import { rivalIn } from '../engine/folder-claim.ts';
import { findRuns, getRun, runsOfLine } from '../store/read-runs.ts';
import { removeRun } from '../store/write-runs.ts';

const isLastInFolder = async ({ db, site }: Engine, { id, dir }: Run) =>
  (await findRuns(db, { dir, site, id: { not: id } })).length === 0;

/** Whether any of these commits was made or amended by someone else than Zeus. In doubt, one was. */
async function hasOthersCommits(repo: string, ...revisions: string[]): Promise<boolean> {
  return (await othersCommits(repo, ...revisions))?.length !== 0;
}

/** Not one that holds a commit of the user's which no other branch has, that is checked out, or that another run has. */
async function ownsBranch({ db, site }: Engine, run: Run): Promise<boolean> {
  const [{ repo }, { id, dir, branch }] = [projectOf(run), run];
  const others = await findRuns(db, { dir, site, id: { not: id }, state: { path: ['branch'], equals: branch } });
  const unique = [`refs/heads/${branch}`, '--not', `--exclude=${branch}`, '--branches'];
  return others.length === 0 && !(await isCheckedOut(repo, branch)) && !(await hasOthersCommits(repo, ...unique));
}

/** Runs that change nothing would litter a repository with branches. A follow-up's may be that of the run before it. */
export async function dropEmptyBranch({ db }: Engine, run: Run): Promise<void> {
  const [{ repo }, { branch, base }] = [projectOf(run), run];
  const hasWork = (one: Run) => one.branch === branch && one.tasks.some(hasLanded);
  if (!base || hasWork(run) || (await runsOfLine(db, lineOf(run))).some(hasWork) || (await isCheckedOut(repo, branch)))
    return;
  await tryGit(repo, ['update-ref', '-d', `refs/heads/${branch}`, base]);
}

/** Only a folder that Zeus chose, that no other run has, and that holds nothing of the user's. */
async function ownsFolder(engine: Engine, run: Run): Promise<boolean> {
  const { dir } = run;
  // A run of 0.2.0 has its project in the data folder, also if that is hidden.
  const chosen = await Promise.all([workArea(engine.home, 'projects'), join(engine.home, 'projects')].map(canonical));
  if (!chosen.includes(dirname(dir)) || !(await isLastInFolder(engine, run))) return false;
  // Ignored files count, since an app keeps its data in some.
  const files = await tryGit(dir, ['status', '--porcelain', '--ignored']);
  const isReplaceable = (line: string) => /^$|^!! (docs\/zeus\/|(.*\/)?(node_modules|\.venv)\/$)/.test(line);
  return files.ok && files.stdout.split('\n').every(isReplaceable) && !(await hasOthersCommits(dir, '--all'));
}

/** What deleting the run would take besides its record, as things stand now. */
export async function ownedBy(engine: Engine, run: Run) {
  if (!isRepository(projectOf(run).repo) || (await rivalIn(engine, run)))
    return { ownsFolder: false, ownsBranch: false };
  const [folder, branch] = await Promise.all([ownsFolder(engine, run), ownsBranch(engine, run)]);
  return { ownsFolder: folder, ownsBranch: folder || branch };
}

/**
 * A run's state file, log and report lie in the folder, or in the archive that the next run made. Those of the run before
 * it take their place, as if it had never been.
 */
async function removeViews(run: Run): Promise<void> {
  const archives = (await readdir(join(run.dir, ARCHIVE)).catch(() => [])).map((name) => join(ARCHIVE, name));
  for (const folder of [DOCS, ...archives]) {
    const state = await readStateFile(run.dir, folder).catch(() => null);
    if (Date.parse(state?.startedAt ?? '') !== run.startedAt) continue;
    for (const name of PROJECT_VIEWS) {
      await removeInside(run.dir, join(folder, name));
      await rename(await inside(run.dir, ARCHIVE, stampOf(run), name), await inside(run.dir, folder, name)).catch(
        orMissing,
      );
    }
  }
  // An applied run has committed the earlier plan there, and that stays.
  await rmdir(join(run.dir, ARCHIVE, stampOf(run))).catch(() => {});
}

async function removeTraces(run: Run, repo: string): Promise<void> {
  await removeRefs(repo, workRefsOf(run), heldRefsOf(run), trackingRefsOf(run));
  await removeViews(run);
}

/**
 * Removes a run that has ended, with its events, artifacts and unlanded work, and what else it owns. `keep` holds it
 * to what the user was told would go, whatever has changed since.
 */
export function deleteRun(engine: Engine, id: string, keep?: 'folder' | 'branch'): Promise<{ folderDeleted: boolean }> {
  return withFolderLock(engine.home, async () => {
    const { run } = await getRun(engine.db, id);
    requireEnded(run);
    await engine.previews.stop(id);
    const pool = previewPool(engine.home, run);
    const hasRepository = isRepository(pool.repo) && !(await rivalIn(engine, run));
    if (hasRepository || !existsSync(pool.repo)) await removeWorktrees(pool);
    const owned = await ownedBy(engine, run);
    const folderDeleted = owned.ownsFolder && !keep;
    if (owned.ownsBranch && keep !== 'branch') await tryGit(pool.repo, ['branch', '--delete', '--force', run.branch]);
    if (folderDeleted) await removeTree(run.dir);
    else if (hasRepository) await removeTraces(run, pool.repo);
    await removeRun(engine.db, id);
    return { folderDeleted };
  });
}
