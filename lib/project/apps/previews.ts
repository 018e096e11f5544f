// The apps of runs that this process is serving for a user to look at.

import { once } from 'node:events';
import { say } from '../../core/messages/index.ts';
import { lines, type Message } from '../../core/messages/message.ts';
import { causeOf, Problem } from '../../core/messages/problem.ts';
import type { RunWithRules } from '../../core/rules/kind-rules.ts';
import { loginOf } from '../../core/rules/page-steps.ts';
import type { AppAccess } from '../../core/rules/state/pages.ts';
import type { Run } from '../../core/rules/state/run.ts';
import { tipOf } from '../../system/git/git.ts';
import { type Pool, poolOf, removeWorktrees } from '../../system/git/worktrees.ts';
import { checkContextOf } from '../checks/run-check.ts';
import { withApp } from './with-app.ts';

/** A preview that is forgotten does not run for ever. */
const LIFETIME_MS = 60 * 60_000;
const MOST_AT_ONCE = 5;

export interface Preview {
  status: 'stopped' | 'starting' | 'running' | 'failed';
  url: string | null;
  /** How a person signs in there as the test user. */
  login: ReturnType<typeof loginOf>;
  /** Why it failed. */
  output: Message;
}

const STOPPED: Preview = { status: 'stopped', url: null, login: null, output: '' };

/** Worktrees apart from the run's own, which applying removes. */
export function previewPool(home: string, run: Run): Pool {
  const pool = poolOf(home, run);
  return { ...pool, folder: `${pool.folder}-preview`, stamp: `${pool.stamp}-preview` };
}

export class Previews {
  readonly #home: string;
  readonly #all = new Map<string, { state: Preview; stop: AbortController; ended?: Promise<void> }>();

  constructor(home: string) {
    this.#home = home;
  }

  of(id: string): Preview {
    return this.#all.get(id)?.state ?? STOPPED;
  }

  start(subject: RunWithRules, { seed, signIn }: AppAccess = {}): void {
    const { run } = subject;
    if (!run.closed && run.project.start === null) throw new Problem(409, 'run_open', say.check.nothingToPreview);
    const isLive = (id: string) => ['starting', 'running'].includes(this.of(id).status);
    if (isLive(run.id)) return;
    if ([...this.#all.keys()].filter(isLive).length >= MOST_AT_ONCE)
      throw new Problem(409, 'too_many_previews', say.check.tooManyPreviews({ count: MOST_AT_ONCE }));
    const entry = { state: { ...STOPPED, status: 'starting' } as Preview, stop: new AbortController() };
    const ended = this.#serve(subject, seed, entry.stop, (url) =>
      Object.assign(entry.state, { status: 'running', url, login: loginOf(signIn) }),
    )
      .catch(causeOf)
      .then((output) => {
        entry.state = entry.stop.signal.aborted ? STOPPED : { ...STOPPED, status: 'failed', output };
      });
    this.#all.set(run.id, Object.assign(entry, { ended }));
  }

  /** Until it is stopped or fails. Returns what there is to say of a failure. */
  async #serve(
    subject: RunWithRules,
    seed: string | undefined,
    stop: AbortController,
    onReady: (url: string) => void,
  ): Promise<Message> {
    const { run } = subject;
    const pool = previewPool(this.#home, run);
    const timer = setTimeout(() => stop.abort(), LIFETIME_MS).unref();
    const stopped = once(stop.signal, 'abort');
    const context = {
      ...subject,
      pool,
      seed,
      checks: checkContextOf(subject, stop.signal),
      lifetimeMs: LIFETIME_MS,
      onServer() {},
    };
    try {
      return await withApp<Message>(
        context,
        await tipOf(pool.repo, run.branch),
        async ({ publish, output, exited }) => {
          onReady(await publish());
          await Promise.race([stopped, exited]);
          return output(4000);
        },
        ({ cause, output }) => lines(cause, output),
      );
    } finally {
      clearTimeout(timer);
      await removeWorktrees(pool);
    }
  }

  async stop(id: string): Promise<void> {
    const entry = this.#all.get(id);
    entry?.stop.abort();
    await entry?.ended;
    if (this.#all.get(id) === entry) this.#all.delete(id);
  }

  async stopAll(): Promise<void> {
    await Promise.all([...this.#all.keys()].map((id) => this.stop(id)));
  }
}
