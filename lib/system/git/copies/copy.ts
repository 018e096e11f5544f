// One machine's copy of a run's refs, and how it is kept in step with the hub.

import { join } from 'node:path';
import { say } from '../../../core/messages/index.ts';
import { Halt } from '../../../core/messages/problem.ts';
import type { Run } from '../../../core/rules/state/run.ts';
import { withFileLock } from '../../machine/file-lock.ts';
import { gitFolder } from '../folders.ts';
import { findCommit, git, precedes, tipOf } from '../git.ts';
import { moveBranch } from '../merge.ts';
import { noteOwn } from '../own-commits.ts';
import { projectOf } from '../project.ts';
import { changeRefs, listRefs, removeRefs, trackingRefsOf, workRefsOf } from '../refs.ts';
import { callHub, type Hub, remoteRefsOf } from './hub.ts';

const FETCH = ['fetch', '--quiet', '--prune', '--no-tags', '--no-write-fetch-head', '--update-shallow'];
export const PUSH = ['push', '--quiet', '--atomic', '--no-verify', '--no-signed', '--no-follow-tags'];

export class Copy {
  readonly repo: string;
  readonly hub: Hub;
  readonly tracking: string;
  readonly #run: Run;
  /** True for the project's own repository, false for a worker's mirror of it. */
  readonly #isHome: boolean;

  constructor(run: Run, hub: Hub, isHome: boolean) {
    this.repo = projectOf(run).repo;
    this.hub = hub;
    this.tracking = trackingRefsOf(run);
    this.#run = run;
    this.#isHome = isHome;
  }

  /** Jobs of one run share the copy. */
  async locked<T>(work: () => Promise<T>): Promise<T> {
    return withFileLock(join(await gitFolder(this.repo), 'zeus-hub.lock'), work);
  }

  /** Brings the branch and the tracking refs up to date. Call it under the lock. */
  async pull(): Promise<void> {
    const { repo, hub, tracking } = this;
    const { branch, work, held } = hub.names;
    if (this.#isHome && !(await callHub(repo, hub, ['ls-remote'], [branch])))
      await callHub(repo, hub, PUSH, [
        `refs/heads/${this.#run.branch}:${branch}`,
        `${workRefsOf(this.#run)}/*:${work}/*`,
      ]);
    await callHub(repo, hub, FETCH, [
      `+${branch}:${tracking}/branch`,
      `+${work}/*:${tracking}/work/*`,
      `+${held}/*:${tracking}/held/*`,
    ]);
    await this.follow(await git(repo, ['rev-parse', `${tracking}/branch`]));
  }

  /** Moves the branch here to where the hub has it. At home the user may have committed to it, and that is kept. */
  async follow(tip: string): Promise<void> {
    const { repo, hub } = this;
    const { branch } = this.#run;
    if (!this.#isHome) return void (await changeRefs(repo, [`update refs/heads/${branch} ${tip}`]));
    const own = await tipOf(repo, branch);

    if (own === tip) return;
    if (await precedes(repo, own, tip)) {
      await noteOwn(repo, await git(repo, ['rev-list', tip, `^${own}`]));
      await moveBranch(repo, this.#run, own, tip);
    } else if (await precedes(repo, tip, own)) await callHub(repo, hub, PUSH, [`${own}:${hub.names.branch}`]);
    else throw new Halt(say.git.diverged({ branch, tip }));
  }

  /** When the run closes: takes the unlanded work from a named remote, and leaves nothing of the run there. */
  async bringHome(): Promise<void> {
    const { repo, hub, tracking } = this;
    if (!(await findCommit(repo, `refs/heads/${this.#run.branch}`))) return;
    await this.locked(() => this.pull());
    const own = workRefsOf(this.#run);
    const theirs = new Map(
      [...(await listRefs(repo, `${tracking}/work`))].map(([ref, commit]) => [
        ref.replace(`${tracking}/work`, own),
        commit,
      ]),
    );
    const landed = [...(await listRefs(repo, own)).keys()].filter((ref) => !theirs.has(ref) && !ref.includes('.'));
    await changeRefs(repo, [
      ...[...theirs].map(([ref, commit]) => `update ${ref} ${commit}`),
      ...landed.map((ref) => `delete ${ref}`),
    ]);
    const listed = await callHub(repo, hub, ['ls-remote'], [`${remoteRefsOf(this.#run)}/*`]);
    await callHub(
      repo,
      hub,
      PUSH,
      listed.split('\n').map((row) => `:${row.split('\t')[1]}`),
    );
    await removeRefs(repo, tracking);
  }
}
