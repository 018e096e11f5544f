// How a job writes to its run's refs. Only the job that took a task last can move the branch or save that task's work.
import { basename } from 'node:path';
import type { Run } from '../../../core/rules/state/run.ts';
import { commitTree, findCommit, git } from '../git.ts';
import { type Branch, moveBranch } from '../merge.ts';
import { projectOf } from '../project.ts';
import { changeRefs, type Holder, heldRefsOf, removeRefs } from '../refs.ts';

export interface Custody extends Branch {
  /** Set by `take`, where there can be other workers. */
  holder?: Holder;
  /** Brings the branch and the task's work up to date on this machine. */
  pull(): Promise<void>;
  /** Takes the task from whichever job had it. */
  take(): Promise<void>;
  /** Makes the task's saved work available to other machines. */
  share(): Promise<void>;
  /** Does that for a commit that is on no ref, until the run closes. */
  keep(commit: string): Promise<void>;
  /** Where this machine has the latest work of another task, whose ref this is. */
  workOf(ref: string): string;
  /** Removes the refs of other tasks' work, once that has landed. */
  drop(refs: string[]): Promise<unknown>;
}

export interface Lease {
  /** Unique to this claim of the job. */
  name: string;
  /** The ref of its task's work. */
  ref: string | null;
  /** Throws unless this worker still holds the job. */
  confirm(): Promise<void>;
}

export const holderName = (ref: string) => `holders/${basename(ref)}`;

export const holderCommit = async (repo: string, { name }: Lease, parents: string[] = []) =>
  commitTree(repo, await git(repo, ['mktree']), parents, name);

const nothing = async () => {};

/** In the project's own repository. With `isAlone`, no other process can have had the job. */
export function homeCustody(run: Run, lease: Lease, isAlone: boolean): Custody {
  const { repo } = projectOf(run);
  const custody: Custody = {
    pull: nothing,
    share: nothing,
    workOf: (ref) => ref,
    drop: (refs) => removeRefs(repo, ...refs),
    async take() {
      if (isAlone || !lease.ref) return;
      const holder = { ref: `${heldRefsOf(run)}/${holderName(lease.ref)}`, commit: await holderCommit(repo, lease) };
      const earlier = await findCommit(repo, holder.ref);
      await lease.confirm();
      await changeRefs(repo, [
        earlier ? `update ${holder.ref} ${holder.commit} ${earlier}` : `create ${holder.ref} ${holder.commit}`,
      ]);
      custody.holder = holder;
    },
    async keep(commit) {
      if (!isAlone) await changeRefs(repo, [`update ${heldRefsOf(run)}/kept/${commit} ${commit}`]);
    },
    async move(from, to) {
      await lease.confirm();
      await moveBranch(repo, run, from, to, custody.holder);
    },
  };
  return custody;
}
