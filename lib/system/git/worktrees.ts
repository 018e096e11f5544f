import { existsSync } from 'node:fs';
import { mkdir, realpath } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { say } from '../../core/messages/index.ts';
import { Fault } from '../../core/messages/problem.ts';
import type { SavedEdits } from '../../core/rules/jobs.ts';
import type { Run } from '../../core/rules/state/run.ts';
import { withFileLock } from '../machine/file-lock.ts';
import { inside } from '../machine/inside.ts';
import { logger } from '../machine/logger.ts';
import { removeTree } from '../machine/remove-tree.ts';
import { workArea } from '../machine/work-folder.ts';
import { removeLargeTree } from '../processes/system.ts';
import { flushLinks, isUntrusted } from './after-boot.ts';
import { installsIn, onlyFolder } from './cache/installed.ts';
import { setAside } from './cache/set-aside.ts';
import type { Shelf } from './cache/shelves.ts';
import { isLarge, mayBeSpare, putBy, takeSpare } from './cache/spare-worktrees.ts';
import { claimWorktree, type Preference } from './claim-worktree.ts';
import { type Keeper, saveEdits, sealAgain } from './edits.ts';
import { linkFilterState } from './filter-state.ts';
import { adminFolder, gitFolder, lineIn } from './folders.ts';
import { findCommit, git } from './git.ts';
import { ageIndex } from './index-file.ts';
import { copyPrivateFiles } from './private-files.ts';
import { type Project, projectOf } from './project.ts';
import { stampOf } from './refs.ts';
import { cutOffWork, finishWork } from './saved-work.ts';
import { isSparse, showStaged } from './sparse.ts';
import { fillSubmodules, modulesFolder } from './submodules.ts';
import { inUse, isAgents, KEPT_FOLDERS, registered, type Worktree, withWorktreeList } from './worktree-list.ts';

/** A run's worktrees. They are reused, so that installed dependencies are too. */
export interface Pool extends Project, Shelf, Keeper {
  folder: string;
  /** Patterns of the untracked files that each worktree gets. */
  copy: string[];
  /** The run's identity in git, with which the folder's name ends. */
  stamp: string;
  commitStyle?: Run['commitStyle'];
}

export function poolOf(
  home: string,
  run: Pick<Run, 'id' | 'dir' | 'subfolder' | 'config' | 'startedAt' | 'commitStyle'>,
): Pool {
  const stamp = stampOf(run);
  return {
    ...projectOf(run),
    home,
    folder: join(workArea(home, 'worktrees'), `${run.id}-${stamp}`),
    copy: run.config?.copy ?? [],
    commitStyle: run.commitStyle,
    stamp,
  };
}

/** The project's folder in a worktree. */
export const projectIn = ({ path }: Worktree, { subfolder }: Pick<Project, 'subfolder'>) => join(path, subfolder);

/**
 * Agents never touch a `clean` worktree, so nothing that they leave behind can make a landing's checks pass. What they
 * ask Zeus to run is run in a `trial` one.
 */
export type WorktreeKind = 'agent' | 'trial' | 'clean';

type OnEdits = (edits: SavedEdits[]) => void;

export async function withWorktree<T>(
  pool: Pool,
  kind: WorktreeKind,
  commit: string,
  use: (worktree: Worktree) => Promise<T>,
  { onEdits, ...preference }: Preference & { onEdits?: OnEdits } = {},
): Promise<T> {
  await mkdir(pool.folder, { recursive: true, mode: 0o700 });
  const { worktree, unlock } = await claimWorktree(await realpath(pool.folder), kind, preference, (path) =>
    checkOut(pool, path, commit, onEdits),
  );
  try {
    const held = lineIn(join(worktree.admin, 'HEAD')) ?? commit;
    await makeReady(pool, worktree);
    const entry = { worktree, repo: pool.repo, home: pool.home };
    inUse.add(entry);
    return await use(worktree).finally(async () => {
      inUse.delete(entry);
      if (kind === 'agent') await sealAgain(worktree, held).catch((error) => logger.debug(error));
    });
  } finally {
    await unlock();
  }
}

/** Takes a worktree that is in use to another commit, as clean as when it was handed out. */
export async function moveWorktree(pool: Pool, worktree: Worktree, commit: string): Promise<void> {
  if (!(await reset(worktree, commit))) throw new Fault(say.git.worktreeNotReset({ path: worktree.path }));
  await makeReady(pool, worktree);
}

/** Follows every checkout, whose commit may have made the project's folder a link that leads outside. */
async function makeReady(pool: Pool, worktree: Worktree): Promise<void> {
  await inside(worktree.path, pool.subfolder);
  const own = isSparse(worktree.admin) && (await findCommit(pool.repo, 'HEAD'));
  if (own) await showStaged(worktree.path, own);
  await fillSubmodules(pool.repo, worktree);
  await copyPrivateFiles(pool, pool.copy, worktree);
}

/** The one way to a reset or a removal: an agent's work goes to its ref, and a person's edits to one of their own. */
async function saveAll(pool: Pool, worktree: Worktree, onEdits?: OnEdits): Promise<void> {
  const cutOff = (await isUntrusted(worktree)) ? await cutOffWork(worktree) : null;
  if (!cutOff) await finishWork(worktree);
  const edits = await saveEdits(pool, worktree, `refs/zeus/${pool.stamp}`, cutOff);
  if (edits.length > 0) onEdits?.(edits);
}

/** Leaves a sound worktree at the commit, whatever state its last user left it in. */
async function checkOut(pool: Pool, path: string, commit: string, onEdits?: OnEdits): Promise<Worktree> {
  const known = (await registered(pool.repo)).find((worktree) => worktree.path === path);
  if (known) await saveAll(pool, known, onEdits);
  if (known && !(await isUntrusted(known)) && (await reset(known, commit).catch(() => false))) return known;
  const added = await addEmpty(pool, path, commit, known);
  // Undefined where a spare is damaged.
  const isFilled = await takeSpare(pool, added)
    .then((isTaken) => isTaken && reset(added, commit))
    .catch((error) => logger.debug(error));
  if (isFilled) return added;
  const empty = isFilled === false ? added : await addEmpty(pool, path, commit, added);
  const startedAt = performance.now();
  await git(path, ['checkout', '--force', '--detach', commit]);
  await ageIndex(join(empty.admin, 'index'), performance.now() - startedAt);
  return empty;
}

/** The files are written afterwards, so that several worktrees can be filled at once. */
async function addEmpty({ repo }: Pool, path: string, commit: string, earlier?: Worktree): Promise<Worktree> {
  await removeFiles({ path });
  return withWorktreeList(repo, async () => {
    if (earlier) await removeTree(earlier.admin);
    await git(repo, ['worktree', 'add', '--detach', '--force', '--no-checkout', path, commit]);
    const admin = await adminFolder(path);
    await linkFilterState(await gitFolder(repo), admin);
    await flushLinks({ path, admin });
    return { path, admin };
  });
}

/**
 * An agent keeps whatever it has installed, and any other worktree only Zeus's own installs. Cargo knows what is stale
 * in its own build folder, and a build from nothing takes minutes.
 */
async function keptIn(worktree: Worktree): Promise<string[]> {
  const installed = isAgents(worktree)
    ? KEPT_FOLDERS
    : (await installsIn(worktree)).flatMap(([, { folders }]) => folders.map(onlyFolder));
  return [...installed, ...(existsSync(join(worktree.path, 'target/.rustc_info.json')) ? ['/target'] : [])];
}

/** False when the worktree is past a simple reset, as in the middle of a rebase. */
async function reset(worktree: Worktree, commit: string, only?: string[]): Promise<boolean> {
  const { path, admin } = worktree;
  const unsound = ['index.lock', 'rebase-merge', 'rebase-apply', 'sequencer'].some((name) =>
    existsSync(join(admin, name)),
  );
  if (unsound || (await adminFolder(path)) !== admin) return false;
  await git(path, ['checkout', '--force', '--detach', commit]);
  const kept = only ?? (await keptIn(worktree));
  await git(path, ['clean', '-ffdx', ...kept.map((name) => `--exclude=${name}`)]);
  return true;
}

async function removeFiles(worktree: Pick<Worktree, 'path'>): Promise<void> {
  for (const folder of [worktree.path, modulesFolder(worktree)]) if (existsSync(folder)) await removeLargeTree(folder);
}

/**
 * Removes the run's worktrees, also those under another data folder, once the work in them is on its ref. Those of a
 * large project then become spares, at the user's own commit, without the caller waiting for that.
 */
export async function removeWorktrees(pool: Pool, onEdits?: OnEdits): Promise<void> {
  const { repo, folder, stamp } = pool;
  const ours = existsSync(repo) ? (await registered(repo)).filter(({ path }) => dirname(path).endsWith(stamp)) : [];
  const own = ours.length > 0 && (await findCommit(repo, 'HEAD'));
  async function putAway(worktree: Worktree): Promise<void> {
    if (!existsSync(worktree.path) || !(await isLarge(worktree))) return;
    const isSpare = own && !(await isUntrusted(worktree)) && (await mayBeSpare(worktree));
    await setAside(pool, worktree, async (aside) => isSpare && putBy(pool, aside, (kept) => reset(aside, own, kept)));
  }
  const remove = async (worktree: Worktree) => {
    await saveAll(pool, worktree, onEdits);
    await putAway(worktree).catch((error) => logger.debug(error));
    await removeFiles(worktree);
    await withWorktreeList(repo, () => removeTree(worktree.admin));
  };
  const ends = await Promise.allSettled(ours.map((one) => withFileLock(`${one.path}.lock`, () => remove(one))));
  for (const end of ends) if (end.status === 'rejected') throw end.reason;
  await removeTree(folder);
}
