// A job's custody through a hub. Each push moves the task's holder ref too, by compare-and-swap and all or none, so the
// hub itself refuses a worker whose task has been taken, however long that worker was frozen and wherever.

import { say } from '../../../core/messages/index.ts';
import { Fault } from '../../../core/messages/problem.ts';
import type { Run } from '../../../core/rules/state/run.ts';
import { findCommit, git, tryGit } from '../git.ts';
import { changeRefs, type Holder, heldRefsOf, listRefs, removeRefs, workRefsOf } from '../refs.ts';
import { type Copy, PUSH } from './copy.ts';
import { type Custody, holderCommit, holderName, type Lease } from './custody.ts';
import { callHub, HubAway } from './hub.ts';

/** Repeats work for as long as the job may wait for its hub. */
export type Patience = <T>(work: () => Promise<T>) => Promise<T>;

const PUSH_TRIES = 3;

export class HubCustody implements Custody {
  holder?: Holder;
  readonly #run: Run;
  readonly #copy: Copy;
  readonly #lease: Lease;
  readonly #patiently: Patience;
  /** The holder ref on the hub, as last seen. */
  #expected = '';
  /** The task's refs as the hub has them, by their names here. */
  #shared = new Map<string, string>();

  constructor(run: Run, copy: Copy, lease: Lease, patiently: Patience) {
    this.#run = run;
    this.#copy = copy;
    this.#lease = lease;
    this.#patiently = patiently;
  }

  #step = (work: () => Promise<unknown>) => this.#patiently(() => this.#copy.locked(work)).then(() => {});

  #holderIn = (folder: string) => `${folder}/${holderName(this.#lease.ref ?? '')}`;

  async #nameIn(ref: string): Promise<string> {
    const { ok, stdout } = await tryGit(this.#copy.repo, ['log', '-1', '--format=%s', ref, '--']);
    return ok ? stdout : '';
  }

  /** Returns the name of the task's last holder. */
  async #look(): Promise<string> {
    const { repo, tracking } = this.#copy;
    await this.#copy.pull();
    if (!this.#lease.ref) return '';
    const [own, theirs] = [workRefsOf(this.#run), `${tracking}/work`];
    const ref = this.#lease.ref.replace(own, theirs);
    const refs = await listRefs(repo, ref, `${ref}.*`);
    this.#shared = new Map([...refs].map(([name, commit]) => [name.replace(theirs, own), commit]));
    this.#expected = (await findCommit(repo, this.#holderIn(`${tracking}/held`))) ?? '';
    return this.#expected && this.#nameIn(this.#expected);
  }

  pull = () =>
    this.#step(async () => {
      const { ref } = this.#lease;
      const [last, here] = [await this.#look(), this.#holderIn(heldRefsOf(this.#run))];
      // Where the task's last holder was on this machine, the work here is as new as the hub's, or newer.
      if (!ref || (last && last === (await this.#nameIn(here)))) return;
      await changeRefs(this.#copy.repo, [
        ...[...this.#shared].map(([name, commit]) => `update ${name} ${commit}`),
        ...(this.#shared.has(ref) ? [] : [`delete ${ref}`]),
        ...(this.#expected ? [`update ${here} ${this.#expected}`] : []),
      ]);
    });

  take = () =>
    this.#step(async () => {
      if (!this.#lease.ref) return;
      await this.#push(() => this.#unshared(), true);
      const holder = { ref: this.#holderIn(heldRefsOf(this.#run)), commit: this.#expected };
      await changeRefs(this.#copy.repo, [`update ${holder.ref} ${holder.commit}`]);
      this.holder = holder;
    });

  share = async () => {
    if (!this.holder) return;
    await this.#step(async () => (await this.#unshared()).size > 0 && this.#push(() => this.#unshared()));
  };

  keep = (commit: string) =>
    this.#step(() =>
      callHub(this.#copy.repo, this.#copy.hub, PUSH, [`${commit}:${this.#copy.hub.names.held}/kept/${commit}`]),
    );

  workOf = (ref: string) => ref.replace(workRefsOf(this.#run), `${this.#copy.tracking}/work`);

  drop = (refs: string[]) =>
    this.#step(async () => {
      await this.#push(async () => new Map(refs.map((ref) => [ref, ''])));
      await removeRefs(this.#copy.repo, ...refs);
    });

  move = (from: string, to: string) =>
    this.#step(async () => {
      const { repo, hub, tracking } = this.#copy;
      await this.#lease.confirm();
      await this.#push(async () => new Map(), false, [
        `--force-with-lease=${hub.names.branch}:${from}`,
        `${to}:${hub.names.branch}`,
        `+${to}:${hub.names.held}/tip`,
      ]).catch(async (error) => {
        const tip = await git(repo, ['rev-parse', `${tracking}/branch`]);
        throw error instanceof HubAway || tip === from
          ? error
          : new Fault(say.git.movedMeanwhile({ branch: this.#run.branch }));
      });
      await this.#copy.follow(to);
    });

  /** The task's refs that the hub does not have as they are here. An empty value stands for a ref that is gone. */
  async #unshared(): Promise<Map<string, string>> {
    const ref = this.#lease.ref ?? '';
    const here = await listRefs(this.#copy.repo, ref, `${ref}.*`);
    if (!here.has(ref)) here.set(ref, '');
    return new Map([...here].filter(([name, commit]) => commit !== (this.#shared.get(name) ?? '')));
  }

  /** After a refusal it looks again, since a push may have arrived although its answer did not. */
  async #push(
    changes: () => Promise<Map<string, string>>,
    isTaking = false,
    [option, ...moves]: string[] = [],
  ): Promise<void> {
    const { repo, hub } = this.#copy;
    for (let tried = 1; ; tried += 1) {
      if (isTaking) await this.#lease.confirm();
      const refs = await changes();
      const name = this.#holderIn(hub.names.held);
      const next =
        (isTaking || this.holder) && (await holderCommit(repo, this.#lease, this.#expected ? [this.#expected] : []));
      const options = [option, next && `--force-with-lease=${name}:${this.#expected}`];
      const specs = [
        ...moves,
        next && `${next}:${name}`,
        ...[...refs].map(
          ([ref, commit]) => `${commit && '+'}${commit}:${ref.replace(workRefsOf(this.#run), hub.names.work)}`,
        ),
      ];
      try {
        await callHub(repo, hub, [...PUSH, ...given(options)], given(specs));
        for (const [ref, commit] of refs) this.#shared.set(ref, commit);
        this.#expected = next || '';
        return;
      } catch (error) {
        if (error instanceof HubAway || tried === PUSH_TRIES) throw error;
        const [expected, last] = [this.#expected, await this.#look()];
        if (!isTaking && this.holder && last !== this.#lease.name) {
          this.#expected = expected;
          throw new Fault(say.git.taskTaken);
        }
      }
    }
  }
}

const given = (parts: (string | undefined | false)[]) => parts.filter((part): part is string => Boolean(part));
