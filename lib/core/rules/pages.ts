// What follows from playing a task's scenarios in the app.

import { say } from '../messages/index.ts';
import type { Message } from '../messages/message.ts';
import { firstLineOf } from '../messages/message.ts';
import type { RunWithRules } from './kind-rules.ts';
import type { AppAccess, Played } from './state/pages.ts';
import type { Run } from './state/run.ts';
import type { Task } from './state/task.ts';
import { needsProof } from './variants.ts';

export const playedBy = ({ evidence }: Task): Played[] => evidence.checked?.pages ?? [];

/** The user's own word outranks an agent's. */
export const accessWith = (config: AppAccess = {}, declared: AppAccess = {}): AppAccess => ({
  seed: config.seed ?? declared.seed,
  signIn: config.signIn ?? declared.signIn,
});

/** What an agent has worked out beyond the config, once Zeus has got to a page with it. */
export function proposedAccess({ tasks, config }: Run): AppAccess | null {
  const { declared } =
    tasks.findLast((task) => playedBy(task).some(({ after }) => after) && task.evidence.declared)?.evidence ?? {};
  const [seed, signIn] = [config?.seed ? undefined : declared?.seed, config?.signIn ? undefined : declared?.signIn];
  return seed || signIn ? { seed, signIn } : null;
}

export const aboutPage = ({ title, path }: Played, cause: Message) => say.pages.about({ page: title ?? path, cause });

export const faultsOn = (pages: Played[]) =>
  pages.flatMap((page) => (page.faults ?? []).map((one) => aboutPage(page, one)));

export const blemishesOn = (pages: Played[]) =>
  pages.flatMap((page) => (page.blemishes ?? []).map((one) => aboutPage(page, one)));

export const picturesOf = (pages: Played[]) => pages.flatMap(({ before, after }) => [before ?? [], after ?? []].flat());

/** The app that a build run makes has its scenarios from the plan. */
export const mayShowPages = ({ rules }: RunWithRules, task: Task) => needsProof(task) && !rules.startsApp;

export function unreachedFrom(pages: Played[]): Message[] {
  const hosts = [...new Set(pages.flatMap(({ unreached = [] }) => unreached))];
  return hosts.length > 0 ? [say.pages.unreached({ hosts: hosts.join(', ') })] : [];
}

/** A shortfall may be posted on a forge, so it has none of the app's output. */
export const shortfallsOn = (pages: Played[]) => faultsOn(pages).map(firstLineOf);

/** For the author. All scenarios have run on one start of the app. */
export function serverLogOf(pages: Played[]): Message[] {
  const output = pages.find(({ serverLog }) => serverLog)?.serverLog;
  return output ? [say.pages.serverSaid({ output })] : [];
}
