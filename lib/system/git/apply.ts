import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { say } from '../../core/messages/index.ts';
import { type Message, sentences } from '../../core/messages/message.ts';
import { fewOf } from '../../core/rules/checks.ts';
import type { JobResults } from '../../core/rules/jobs.ts';
import type { Run } from '../../core/rules/state/run.ts';
import { commitsBeyond, currentBranch } from './checkout.ts';
import { fastForward, undoKilledFastForward } from './fast-forward.ts';
import { changedPaths, FLUSHING_INDEX, findCommit, git, LITERAL, precedes, tipOf, tryGit } from './git.ts';
import { type Mender, mergeFiles, pickFiles } from './merge.ts';
import { commitAs } from './own-commits.ts';
import { type Pool, withWorktree } from './worktrees.ts';

/** A file that the user may be editing, and that the caller therefore brings up to date itself: the plan. */
export interface Held {
  /** From the top of the repository. */
  path: string;
  /** Makes the run's changes to the user's committed version, which is at this absolute path. */
  update(file: string): Promise<unknown>;
}

/** Runs the project's checks on `target`, which joins a run's work with the user's `head`. */
export type CheckJoined = (head: string, target: string) => Promise<{ ok: boolean; message: Message }>;

type Branched = Pick<Run, 'branch' | 'base' | 'forkedAt'>;

/** The commit that the checkout is to move to, or the paths that conflict. */
type Target = string | string[];

/** `droppedBase` is the commit that the run began from, if the user's history no longer has it. */
async function targetOf(pool: Pool, { branch, base: own, forkedAt: base = own }: Branched, held?: Held) {
  const { repo } = pool;
  const [head, tip] = [await git(repo, ['rev-parse', 'HEAD']), await tipOf(repo, branch)];
  const droppedBase = base !== undefined && !(await precedes(repo, base, head)) ? base : null;
  const target = droppedBase
    ? await replayed(pool, head, await commitsBeyond(repo, droppedBase, tip), held)
    : await merged(pool, head, tip, branch, held);
  return { head, tip, target, droppedBase };
}

/** What an agent has to merge into the user's HEAD. Null where that would bring back a commit that the user dropped. */
export async function workToJoin(pool: Pool, run: Branched): Promise<{ head: string; joins: string } | null> {
  const { head, tip, target, droppedBase } = await targetOf(pool, run);
  const joins = droppedBase ? target : tip;
  return Array.isArray(joins) || target === head ? null : { head, joins };
}

/**
 * Brings the run's branch into the user's checkout. Any merge is made and checked elsewhere, so the checkout only ever
 * sees a fast-forward.
 */
export async function applyBranch(
  pool: Pool,
  run: Branched,
  check: CheckJoined,
  held?: Held,
): Promise<JobResults['apply']> {
  const [{ repo }, { branch }] = [pool, run];
  await undoKilledFastForward(repo);
  const { head, tip, target, droppedBase } = await targetOf(pool, run, held);
  if (target === head) return { ok: true, message: say.git.nothingToApply({ branch }) };
  if (Array.isArray(target)) {
    const way = droppedBase ? say.git.cherryPick({ base: droppedBase.slice(0, 8), branch }) : say.git.mergeIt;
    return { ok: false, canMend: !droppedBase, message: say.git.conflicts({ branch, files: target.join(', '), way }) };
  }
  const isChecked = target === tip || (await changedPaths(repo, tip, target)).length === 0;
  const checked = isChecked ? null : await check(head, target);
  if (checked && !checked.ok)
    return { ok: false, canMend: true, message: say.git.notApplied({ branch, cause: checked.message }) };
  const refusal =
    (await findCommit(repo, 'HEAD')) === head ? await moveCheckout(repo, target, held) : say.git.committedMeanwhile;
  if (refusal !== null) return { ok: false, message: say.git.notApplied({ branch, cause: refusal }) };
  const [onto, commit] = [(await currentBranch(repo)) ?? 'HEAD', target.slice(0, 8)];
  const how = target !== tip && (droppedBase ? say.git.copiedOnto : say.git.mergedWith);
  return {
    ok: true,
    message: sentences(
      say.git.applied({ branch }),
      how,
      checked?.message,
      say.git.nowAt({ onto, commit }),
      await aboutFiles(repo, head, target),
    ),
  };
}

export async function aboutFiles(repo: string, from: string, to: string): Promise<Message> {
  const paths = await changedPaths(repo, from, to);
  return paths.length > 0 ? say.git.filesChanged({ count: paths.length, files: fewOf(paths) }) : '';
}

/** Returns why git refuses, if it does. */
async function moveCheckout(repo: string, target: string, held?: Held): Promise<Message | null> {
  const release = held && (await hold(repo, held.path, target));
  const refusal = await fastForward(repo, target).catch(async (error) => {
    await release?.();
    throw error;
  });
  if (refusal !== null) await release?.();
  return refusal;
}

async function merged(pool: Pool, head: string, tip: string, branch: string, held?: Held): Promise<Target> {
  const { repo } = pool;
  if (await precedes(repo, tip, head)) return head;
  if (await precedes(repo, head, tip)) return tip;
  const { tree, conflicts } = await withWorktree(pool, 'clean', head, ({ path }) =>
    mergeFiles(path, tip, held && keepUsersVersion(path, held)),
  );
  return conflicts ?? commitAs(repo, pool.commitStyle, tree, [head, tip], `Merge ${branch}`);
}

/** A merge would bring back what the user has dropped from their history. This copies the run's own commits alone. */
export function replayed(pool: Pool, head: string, commits: string[], held?: Held): Promise<Target> {
  return withWorktree(pool, 'clean', head, async ({ path }) => {
    for (const commit of commits) {
      const touchesHeld = held && (await changedPaths(path, `${commit}^`, commit)).includes(held.path);
      const { tree, conflicts } = await pickFiles(path, commit, touchesHeld ? keepUsersVersion(path, held) : undefined);
      if (conflicts) return conflicts;
      if (tree === (await git(path, ['rev-parse', 'HEAD^{tree}']))) continue;
      const original = await git(path, ['log', '-1', '--date=raw', '--format=%an%x00%ae%x00%ad%x00%B', commit]);
      const [GIT_AUTHOR_NAME, GIT_AUTHOR_EMAIL, GIT_AUTHOR_DATE, message = ''] = original.split('\0');
      const author = { GIT_AUTHOR_NAME, GIT_AUTHOR_EMAIL, GIT_AUTHOR_DATE };
      await git(path, ['reset', '--soft', await commitAs(path, pool.commitStyle, tree, ['HEAD'], message, author)]);
    }
    return git(path, ['rev-parse', 'HEAD']);
  });
}

const keepUsersVersion =
  (cwd: string, { path, update }: Held): Mender =>
  async (_tip, conflicts) => {
    if ((await tryGit(cwd, ['checkout', 'HEAD', '--', path], LITERAL)).ok) {
      await update(join(cwd, path));
      await git(cwd, ['add', '--force', '--', path], LITERAL);
    } else if (conflicts.includes(path)) await git(cwd, ['rm', '--force', '--quiet', '--', path], LITERAL);
    return conflicts.filter((other) => other !== path);
  };

/**
 * Git leaves a file on disk alone when its index entry already is what a fast-forward would make it. Returns what
 * puts the entry back. A staged version that exists nowhere else is not replaced, so git refuses for its sake.
 */
async function hold(repo: string, path: string, target: string): Promise<(() => Promise<unknown>) | null> {
  const entryIn = async (commit: string) => (await git(repo, ['ls-tree', '-z', commit, '--', path])).split(/\s/);
  const [[mode, , wanted], [, , committed]] = [await entryIn(target), await entryIn('HEAD')];
  if (!wanted || wanted === committed || !existsSync(join(repo, path))) return null;
  const entry = await git(repo, ['ls-files', '--stage', '-z', '--', path], LITERAL);
  const [, staged, stage = '0'] = entry.split(/\s/);
  const onDisk = await git(repo, ['hash-object', '--', path]);
  if (stage !== '0' || ![undefined, committed, wanted, onDisk].includes(staged)) return null;
  const setEntry = (input: string) => git(repo, [...FLUSHING_INDEX, 'update-index', '-z', '--index-info'], { input });
  await setEntry(`${mode} ${wanted} 0\t${path}\0`);
  return () => setEntry(entry || `0 ${wanted} 0\t${path}\0`);
}

/** Where the user had committed nothing, the run began with a commit of their files. It becomes theirs; no file changes. */
export async function adoptFirstCommit(repo: string, commit: string): Promise<void> {
  if ((await findCommit(repo, 'HEAD')) !== (await findCommit(repo, `${commit}^`))) return;
  await git(repo, [...FLUSHING_INDEX, 'reset', '--quiet', '--mixed', commit]);
}
