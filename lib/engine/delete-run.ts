import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { DOCS, PROJECT_VIEWS } from '../documents/paths.ts';
import { readStateFile } from '../documents/state-file.ts';
import { removeInside } from '../inside.ts';
import type { Run } from '../rules/run.ts';
import { findRuns, getRun } from '../store/read-runs.ts';
import { removeRun } from '../store/write-runs.ts';
import { tryGit } from '../workspace/git.ts';
import { heldRefsOf, removeRefs, trackingRefsOf, workRefsOf } from '../workspace/refs.ts';
import { isRepository } from '../workspace/repository.ts';
import { removeWorktrees } from '../workspace/worktrees.ts';
import type { Engine } from './engine.ts';
import { canonical, withFolderLock } from './folder.ts';
import { previewPool } from './previews.ts';
import { requireEnded } from './require-ended.ts';

const isLastInFolder = async ({ db, site }: Engine, { id, dir }: Run) =>
  (await findRuns(db, { dir, site, id: { not: id } })).length === 0;

/** Only a folder that Zeus chose, that no other run has, and that holds nothing of the user's. */
export async function ownsFolder(engine: Engine, run: Run): Promise<boolean> {
  const { dir, branch } = run;
  if (dirname(dir) !== (await canonical(join(engine.home, 'projects'))) || !(await isLastInFolder(engine, run)))
    return false;
  const own = ['HEAD', '--branches', '--glob=stash*', '--not', `refs/heads/${branch}`, '--'];
  const commits = await tryGit(dir, ['log', '--oneline', '-1', ...own]);
  // Ignored files count, since an app keeps its data in some.
  const files = await tryGit(dir, ['status', '--porcelain', '--ignored']);
  const isReplaceable = (line: string) => /^$|^!! (docs\/zeus\/|(.*\/)?(node_modules|\.venv)\/$)/.test(line);
  return commits.ok && commits.stdout === '' && files.ok && files.stdout.split('\n').every(isReplaceable);
}

/** The state file stays while another run may still be followed up in the folder. */
async function removeTraces(engine: Engine, run: Run, repo: string): Promise<void> {
  await removeRefs(repo, workRefsOf(run), heldRefsOf(run), trackingRefsOf(run));
  // Git refuses for a branch that is checked out, which then stays.
  await tryGit(repo, ['branch', '--delete', '--force', run.branch]);
  const state = await readStateFile(run.dir).catch(() => null);
  if (!state || Date.parse(state.startedAt) !== run.startedAt || !(await isLastInFolder(engine, run))) return;
  for (const name of PROJECT_VIEWS) await removeInside(run.dir, join(DOCS, name));
}

/** Removes a run that has ended, with its events, artifacts, branch and unlanded work. What was applied stays. */
export function deleteRun(engine: Engine, id: string): Promise<{ folderDeleted: boolean }> {
  return withFolderLock(engine.home, async () => {
    const { run } = await getRun(engine.db, id);
    requireEnded(run);
    await engine.previews.stop(id);
    const pool = previewPool(engine.home, run);
    const hasRepository = isRepository(pool.repo);
    if (hasRepository || !existsSync(pool.repo)) await removeWorktrees(pool);
    const folderDeleted = hasRepository && (await ownsFolder(engine, run));
    if (folderDeleted) await rm(run.dir, { recursive: true, force: true });
    else if (hasRepository) await removeTraces(engine, run, pool.repo);
    await removeRun(engine.db, id);
    return { folderDeleted };
  });
}
