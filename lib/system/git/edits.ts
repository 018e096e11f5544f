// What a person changes in an agent's worktree while no job has it. No worktree is reset before that is saved.

import { existsSync } from 'node:fs';
import { cp, lstat, mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { hostname } from 'node:os';
import { dirname, join } from 'node:path';
import { escapePath, glob } from 'tinyglobby';
import { orMissing } from '../../core/messages/problem.ts';
import type { SavedEdits } from '../../core/rules/jobs.ts';
import { tryLockFile } from '../machine/file-lock.ts';
import { gitFolder } from './folders.ts';
import { commitTree, findCommit, git, gitPaths, tryGit } from './git.ts';
import { copyIndex } from './index-file.ts';
import { copiedInto } from './private-files.ts';
import { changeRefs, type Holder, verifying } from './refs.ts';
import { screen } from './screen.ts';
import { IGNORED, isLitter, UNSTAGED } from './stage-work.ts';
import { registered, type Worktree } from './worktree-list.ts';

/** A repository within the worktree, and what looking at a folder or a file leaves there. */
const NO_EDIT = /\/$|(^|\/)(\.[^/]+\.sw[op]|\.idea\/.*)$/;

/** It names the commit whose files the worktree had when its last job let go of it, and is as old as that. */
const sealOf = ({ admin }: Worktree) => join(admin, 'zeus-seal');

const heldBy = (worktree: Worktree) => readFile(sealOf(worktree), 'utf8').catch(orMissing);

export const seal = (worktree: Worktree, commit: string) => writeFile(sealOf(worktree), commit).catch(orMissing);

/** A job that has saved work knows better than `commit` what the worktree holds. */
export const sealAgain = async (worktree: Worktree, commit: string) =>
  seal(worktree, (await heldBy(worktree)) || commit);

/** The commit whose files a worktree had, and a file that was written at that time. */
export interface Held {
  commit: string;
  mark: string;
}

/** Where edits that no task takes are kept. */
export interface Keeper {
  repo: string;
  /** For a repository that is removed when its run ends: a folder that stays. */
  lastingFolder?: string;
}

/** Files that have changed. `env` has git use an index in which they can be staged. */
interface Edits {
  files: string[];
  /** Those that no commit may hold. */
  withheld: string[];
  env: Record<string, string>;
}

/** A deleted file shows in the folder that had it. */
async function changedAt(path: string): Promise<bigint> {
  return (await lstat(path, { bigint: true }).catch(() => null))?.ctimeNs ?? changedAt(dirname(path));
}

async function findEdits(worktree: Worktree, { commit: held, mark }: Held): Promise<Edits> {
  const { path: top, admin } = worktree;
  const since = await changedAt(mark);
  const env = { GIT_DIR: admin, GIT_WORK_TREE: top, GIT_INDEX_FILE: join(admin, 'zeus-edits-index') };
  await rm(`${env.GIT_INDEX_FILE}.lock`, { force: true });
  // The worktree's own index knows which files need not be read again, unless an agent has broken it.
  await copyIndex(join(admin, 'index'), env.GIT_INDEX_FILE).catch(orMissing);
  if (!(await tryGit(top, ['read-tree', '--reset', held], { env })).ok) {
    await rm(env.GIT_INDEX_FILE, { force: true });
    if (!(await tryGit(top, ['read-tree', held], { env })).ok) return { files: [], withheld: [], env };
  }
  const [unstaged, ignored, copied] = await Promise.all([
    gitPaths(top, UNSTAGED, { env }),
    ignoredFiles(top, env),
    copiedInto(worktree),
  ]);
  const touched = [];
  for (const file of new Set([...unstaged, ...ignored]))
    if (!NO_EDIT.test(file) && (await changedAt(join(top, file))) > since) touched.push(file);
  const allowed = touched.filter((file) => !ignored.has(file) && !copied.has(file));
  const files = new Set(allowed);
  for (const { path } of await screen(top, held, allowed, env)) files.delete(path);
  return { files: [...files], withheld: touched.filter((file) => !files.has(file)), env };
}

/** Git names a folder that is ignored as a whole, so only those that are no tool's litter are read. */
async function ignoredFiles(top: string, env: Record<string, string>): Promise<Set<string>> {
  const entries = (await gitPaths(top, IGNORED, { env })).filter((entry) => !isLitter(entry));
  const folders = entries.filter((entry) => entry.endsWith('/')).map((folder) => `${escapePath(folder)}**`);
  const within = await glob(folders, { cwd: top, dot: true, followSymbolicLinks: false, ignore: '**/node_modules/**' });
  return new Set([...entries, ...within.filter((file) => !isLitter(file))]);
}

async function copyOut({ repo, lastingFolder }: Keeper, { path }: Worktree, files: string[]): Promise<SavedEdits[]> {
  if (files.length === 0) return [];
  const parent = lastingFolder ?? (await gitFolder(repo));
  await mkdir(parent, { recursive: true, mode: 0o700 });
  const folder = await mkdtemp(join(parent, 'zeus-edits-'));
  for (const file of files) await cp(join(path, file), join(folder, file), { verbatimSymlinks: true }).catch(orMissing);
  return [{ files, folder, machine: lastingFolder && hostname() }];
}

/** A commit of what the worktree held, with the edits made since. */
async function commitEdits({ path: top }: Worktree, { files, env }: Edits, parent: string): Promise<string> {
  const input = files.map((file) => `${file}\0`).join('');
  await git(top, ['update-index', '--add', '--remove', '--replace', '-z', '--stdin'], { env, input });
  return commitTree(top, await git(top, ['write-tree'], { env }), [parent], 'Edits by hand', { env });
}

/** Puts them on a ref of their own under `refs`, or else copies them out. */
async function setAside(keeper: Keeper, worktree: Worktree, held: Held, refs: string): Promise<SavedEdits[]> {
  const edits = await findEdits(worktree, held);
  const { files, withheld } = edits;
  if (keeper.lastingFolder || files.length === 0) return copyOut(keeper, worktree, [...files, ...withheld]);
  const commit = await commitEdits(worktree, edits, held.commit);
  const ref = `${refs}/edits.${commit.slice(0, 8)}`;
  await changeRefs(keeper.repo, [`update ${ref} ${commit}`]);
  return [{ files, ref }, ...(await copyOut(keeper, worktree, withheld))];
}

/** Saves what has changed since the worktree's last job let go of it, or since `cutOff`. It may be reset afterwards. */
export async function saveEdits(keeper: Keeper, worktree: Worktree, refs = '', cutOff?: Held | null) {
  const held = cutOff ?? { commit: (await heldBy(worktree)) ?? '', mark: sealOf(worktree) };
  const saved = held.commit && existsSync(worktree.path) ? await setAside(keeper, worktree, held, refs) : [];
  await rm(sealOf(worktree), { force: true });
  return saved;
}

/** A task's work, which is one commit, and the ref that has it. */
interface Work {
  task: string;
  ref: string;
  commit: string;
}

async function addToWork(keeper: Keeper, worktree: Worktree, work: Work, holder?: Holder): Promise<SavedEdits[]> {
  const edits = await findEdits(worktree, { commit: work.commit, mark: sealOf(worktree) });
  const copies = await copyOut(keeper, worktree, edits.withheld);
  if (edits.files.length === 0) return seal(worktree, work.commit).then(() => copies);
  const commit = await commitEdits(worktree, edits, `${work.commit}^`);
  await changeRefs(keeper.repo, [...verifying(holder), `update ${work.ref} ${commit} ${work.commit}`]);
  await seal(worktree, commit);
  return [{ files: edits.files, task: work.task }, ...copies];
}

/** Makes the edits to a task's work, as that stands on `ref`, a part of it. */
export async function takeEdits(keeper: Keeper, task: string, ref: string, holder?: Holder): Promise<SavedEdits[]> {
  const commit = await findCommit(keeper.repo, ref);
  if (!commit) return [];
  const saved: SavedEdits[] = [];
  for (const worktree of await registered(keeper.repo)) {
    if (!existsSync(worktree.path) || (await heldBy(worktree)) !== commit) continue;
    const unlock = await tryLockFile(`${worktree.path}.lock`);
    if (!unlock) continue;
    saved.unshift(...(await addToWork(keeper, worktree, { task, ref, commit }, holder).finally(unlock)));
    // The work has moved on, so edits in any other worktree are to an older state of it.
    if (saved.some((edits) => 'task' in edits)) break;
  }
  return saved;
}
