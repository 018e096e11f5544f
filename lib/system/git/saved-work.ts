import { existsSync } from 'node:fs';
import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { orMissing } from '../../core/messages/problem.ts';
import type { LeftOut } from '../../core/rules/state/attempt.ts';
import { withFileLock } from '../machine/file-lock.ts';
import { isUntrusted } from './after-boot.ts';
import { type Held, seal } from './edits.ts';
import { COMMIT_ID, lineIn } from './folders.ts';
import { commitTree, findCommit, git, gitPaths, treeOfCommit, tryGit } from './git.ts';
import { copyIndex } from './index-file.ts';
import { type Mender, pickFiles } from './merge.ts';
import { copiedInto } from './private-files.ts';
import { changeRefs, type Holder, verifying } from './refs.ts';
import { showStaged } from './sparse.ts';
import { type Given, stageWork } from './stage-work.ts';
import { registered, type Worktree } from './worktree-list.ts';

/** While this note exists, the worktree may hold work that is not yet on the ref that the note names. */
const WORK_NOTE = 'zeus-work';

const OWN_INDEX = 'zeus-index';

const SNAPSHOT_INDEX = 'zeus-snapshot-index';

const RESCUE_PATIENCE_MS = 5000;

interface WorkNote {
  ref: string;
  base: string;
  holder?: Holder;
  /** Files that Zeus put there, each with its digest. One without a digest is no work even when it is changed. */
  given?: Given;
}

/** A task's work is always one commit, on top of the commit of the run's branch that it started from. */
export interface Work {
  commit: string;
  tree: string;
  base: string;
  changed: string[];
  /** Paths that were changed but left out of the commit. */
  dropped: string[];
  /** All that is in the worktree and not in the commit, each with the reason. */
  leftOut: LeftOut[];
}

async function readNote({ admin }: Worktree): Promise<WorkNote | null> {
  return JSON.parse((await readFile(join(admin, WORK_NOTE), 'utf8').catch(orMissing)) || 'null');
}

/** What was saved of a turn that never ended, and the note with whose time it began. */
export async function cutOffWork(worktree: Worktree): Promise<Held | null> {
  const note = await readNote(worktree);
  const saved =
    note && (await tryGit(worktree.admin, ['rev-parse', '--verify', note.ref], { env: { GIT_DIR: worktree.admin } }));
  return note && { commit: saved?.ok ? saved.stdout : note.base, mark: join(worktree.admin, WORK_NOTE) };
}

/**
 * Puts the work on `ref`, if there is any, into a worktree that is at the branch's tip, as uncommitted changes.
 * Work that no longer merges is left with conflict markers, or else stays on the commit that it started from.
 */
export async function restoreWork(worktree: Worktree, ref: string, keepConflicts: boolean, mend: Mender) {
  const { path } = worktree;
  const work = await findCommit(path, ref);
  if (!work) return null;
  const { tree, conflicts } = await pickFiles(path, work, mend);
  if (conflicts && !keepConflicts) {
    await git(path, ['checkout', '--force', '--detach', work]);
    const copied = [...(await copiedInto(worktree))].filter(Boolean);
    await git(path, ['clean', '-fd', ...copied.map((file) => `--exclude=/${file}`)]);
    await git(path, ['reset', '--soft', `${work}^`]);
    await showStaged(path);
  }
  await git(path, ['reset', '--quiet']);
  return {
    work,
    tree: conflicts ? await treeOfCommit(path, work) : tree,
    conflicts: (keepConflicts && conflicts) || [],
  };
}

/** Moves the work on `ref` to a ref of its own, so that the task can start afresh and nothing is lost. */
export async function setWorkAside(repo: string, ref: string, aside: string, tip: string): Promise<void> {
  const work = (await findCommit(repo, ref)) ?? (await commitTree(repo, `${tip}^{tree}`, [tip], 'No work'));
  await git(repo, ['update-ref', '--stdin'], { input: `create ${aside} ${work}\ndelete ${ref}\n` });
}

/** From here on, whatever is in the worktree ends up on `ref`, even if this process is killed. */
export async function beginWork({ path, admin }: Worktree, ref: string, holder?: Holder, given?: Given): Promise<void> {
  const base = COMMIT_ID.exec(lineIn(join(admin, 'HEAD')) ?? '')?.[0] ?? (await git(path, ['rev-parse', 'HEAD']));
  const note: WorkNote = { ref, holder, given, base };
  // The worktree's index knows which files a sparse checkout leaves out, and which need not be read again.
  await copyIndex(join(admin, 'index'), join(admin, OWN_INDEX));
  await writeFileAtomic(join(admin, WORK_NOTE), JSON.stringify(note), { fsync: false });
}

/** The agent may have locked its index, left it mid-merge, or replaced `.git`. None of that matters to git with these. */
async function indexAt({ path, admin }: Worktree, name: string, base: string) {
  const env = { GIT_DIR: admin, GIT_WORK_TREE: path, GIT_INDEX_FILE: join(admin, name) };
  await rm(`${env.GIT_INDEX_FILE}.lock`, { force: true });
  // Git tells that at a glance, and reads every folder to reset it.
  const isAtBase = (await tryGit(path, ['diff-index', '--cached', '--quiet', base, '--'], { env })).ok;
  if (!isAtBase) await git(path, ['read-tree', '--reset', base], { env });
  return env;
}

/** A commit of the worktree's files as they stand, on no ref. It may be made while the work is being saved. */
export async function snapshot(worktree: Worktree): Promise<string> {
  const { path, admin } = worktree;
  const note = await readNote(worktree);
  const base = note?.base ?? (await git(path, ['rev-parse', 'HEAD'], { env: { GIT_DIR: admin } }));
  await copyIndex(join(admin, note ? OWN_INDEX : 'index'), join(admin, SNAPSHOT_INDEX));
  const env = await indexAt(worktree, SNAPSHOT_INDEX, base);
  await stageWork(worktree, { base, env, given: note?.given ?? {} });
  return commitTree(path, await git(path, ['write-tree'], { env }), [base], 'Work as it stands', { env });
}

/** Commits the worktree's files to its work ref, without disturbing an agent that is at work in it. */
export async function saveWork(worktree: Worktree, finish?: { keep(path: string): boolean }): Promise<Work | null> {
  const { path } = worktree;
  const note = await readNote(worktree);
  if (!note || !existsSync(path)) return null;
  const { ref, base, holder, given = {} } = note;
  const env = await indexAt(worktree, OWN_INDEX, base);
  const leftOut = await stageWork(worktree, { base, env, given, keep: finish?.keep });
  const changed = await gitPaths(path, ['diff-index', '--cached', '--name-only', '-z', base], { env });

  const tree = await git(path, ['write-tree'], { env });
  const saved = await git(path, ['for-each-ref', '--format=%(tree) %(parent) %(objectname)', ref], { env });
  let commit = saved.startsWith(`${tree} ${base} `) && saved.split(' ')[2];
  if (!commit) {
    commit = await commitTree(path, tree, [base], 'Unlanded work', { env });
    const late = `${ref}.late-${holder?.commit.slice(0, 8)}`;
    await changeRefs(path, [...verifying(holder), `update ${ref} ${commit}`], env).catch(async (error) => {
      if (!holder || (await tryGit(path, ['rev-parse', holder.ref], { env })).stdout === holder.commit) throw error;
      // The task has gone on elsewhere. This is kept beside that work, and never replaces it.
      await changeRefs(path, [`update ${late} ${commit}`], env);
    });
  }
  return {
    commit,
    tree,
    base,
    changed,
    leftOut,
    dropped: leftOut.flatMap((one) => (one.why === 'reserved' ? one.path : [])),
  };
}

/** Saves the work for the last time, without the paths that `keep` turns down. */
export async function finishWork(worktree: Worktree, keep = (_path: string) => true): Promise<Work | null> {
  const work = await saveWork(worktree, { keep });
  if (work) await seal(worktree, work.commit);
  await rm(join(worktree.admin, WORK_NOTE), { force: true });
  return work;
}

/** Saves to `ref` what a killed attempt left in any worktree. Waits for one that is ending, not for one that is frozen. */
export async function rescueWork(repo: string, ref: string): Promise<void> {
  const signal = AbortSignal.timeout(RESCUE_PATIENCE_MS);
  const holdsIt = async (worktree: Worktree) => (await readNote(worktree))?.ref === ref;
  for (const worktree of await registered(repo)) {
    if (!existsSync(worktree.path) || !(await holdsIt(worktree)) || (await isUntrusted(worktree))) continue;
    await withFileLock(
      `${worktree.path}.lock`,
      async () => (await holdsIt(worktree)) && finishWork(worktree),
      signal,
    ).catch((error) => error.name === 'AbortError' || Promise.reject(error));
  }
}
