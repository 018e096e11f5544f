// One look at a pull request, which its concerns share.

import { say, wordsOf } from '../../../core/messages/index.ts';
import type { Message } from '../../../core/messages/message.ts';
import { Problem } from '../../../core/messages/problem.ts';
import type { Run } from '../../../core/rules/state/run.ts';
import type { Discussion, Pull } from '../../../project/forges/forge.ts';
import type { OnForge } from '../../../project/forges/remotes.ts';
import { fetchBranch } from '../../../project/forges/transfer.ts';
import type { Engine } from '../../../service/engine/engine.ts';
import type { StoredPull } from '../../../service/store/pulls.ts';
import type { PullWait, RepositorySettings } from '../../../shared/api/pulls.ts';
import { startingEnv } from '../../../system/machine/installation.ts';

/** How often a forge is asked. Every other span of time here is a multiple of it. */
export const POLL_MS = Math.max(100, Number(startingEnv.ZEUS_FORGE_POLL_MS) || 30_000);

export interface Look {
  engine: Engine;
  remotes: OnForge;
  settings: RepositorySettings;
  /** What Zeus remembers, which a concern edits, and what the forge says now. */
  pull: StoredPull;
  live: Pull;
  discussion: Discussion;
  runs: Run[];
  /** Rounds get the settings of this one. */
  first: Run;
  now: number;
  save(): Promise<void>;
}

export type Wait = StoredPull['wait'];

/** Does what is due about one thing. Returns what the pull request then waits for, or null if it is not this. */
export type Concern = (look: Look) => Promise<Wait | null>;

export const waitFor = (on: PullWait, detail: Message): Wait => ({ on, detail });

/** True the first time for each event. */
export function isNew({ pull }: Look, event: string): boolean {
  if (pull.seen.includes(event)) return false;
  pull.seen.push(event);
  return true;
}

/** In the language of the pull request. */
export const inItsWords = ({ first }: Look, message: Message) => wordsOf(message, first.settings.language ?? 'en');

async function fetched({ remotes }: Look, remote: string, branch: string): Promise<string> {
  const commit = await fetchBranch(remotes, remote, branch);
  if (!commit) throw new Problem(409, 'no_branch', say.pull.branchGone({ remote, branch }));
  return commit;
}

export const fetchHead = (look: Look) => fetched(look, look.remotes.origin, look.pull.branch);
export const fetchBase = (look: Look) => fetched(look, look.remotes.upstream, look.live.base);
