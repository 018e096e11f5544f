// The one way to a whole round of checks. A base, a task, a landing, a contest, Apply, `ZEUS_TOOL` and `zeus check` all
// ask here, so what has passed for one is not run for another.

import type { Worktree } from '../../../system/git/worktree-list.ts';
import { SharedWork } from '../../../system/machine/shared-work.ts';
import { excused } from '../blame.ts';
import { type Planned, runPlanned } from '../checks.ts';
import { testChecksOf } from '../order.ts';
import { totalOf } from '../proof/quickest.ts';
import type { IsEnough } from '../round.ts';
import { type CheckContext, type Outcome, outcomeOf, SLOW_MS, withDoing } from '../run-check.ts';
import type { Command } from '../stacks/stack.ts';
import {
  forgetRound,
  forgetTimes,
  type KeptOutcome,
  keepRound,
  keepTimes,
  keptRound,
  keptTimes,
  type Round,
  type Times,
} from './answers.ts';
import { canBeConfirmed, confirmed, markOf } from './old-failures.ts';
import { type Question, questionOf } from './question.ts';

/** The date and the registries move on, so an older pass lands nothing. On a base it may be older, as it excuses nothing. */
export const FRESH_MS = 86_400_000;

const rounds = new SharedWork<Round>();

export interface Watcher {
  /** Whether this result alone fails the work. */
  isFatal?(outcome: Outcome): Promise<boolean>;
  /** The caller is about to wait for a slow round. `times` go by commands. */
  onSlowRound?(commands: Command[], times: Times): void;
}

const hasPassed = ({ results }: Round) => results.every(({ ok }) => ok);

const isWhole = ({ results }: Round, { commands }: Planned) =>
  commands.every(({ command }) => results.some((one) => one.command === command));

function asKept(outcome: Outcome): KeptOutcome {
  const { ok, name, command, seen, ms } = outcome;
  return ok ? { ...outcome, tail: '' } : { ...outcomeOf(name, command), ok, seen, ms, mark: markOf(outcome) };
}

async function runAndKeep(
  worktree: Worktree,
  planned: Planned,
  context: CheckContext,
  question: Question,
  isEnough: IsEnough,
) {
  const round: Round = { results: [], hosts: [], refused: [], endedAt: 0 };
  const access: CheckContext['access'] = {
    ...context.access,
    onHost(host) {
      if (!round.hosts.includes(host)) round.hosts.push(host);
      context.access.onHost?.(host);
    },
    onRefused(grant) {
      round.refused.push(grant);
      context.access.onRefused?.(grant);
    },
  };
  round.results = await runPlanned(worktree, planned, { ...context, access }, isEnough);
  round.endedAt = Date.now();
  context.signal.throwIfAborted();

  const isKept =
    isWhole(round, planned) && round.results.every((one) => one.ok || canBeConfirmed(one, planned.commands, context));
  await (isKept ? keepRound(question, { ...round, results: round.results.map(asKept) }) : forgetRound(question));
  const works = round.results.every((one) => excused(one).standing !== 'blind');
  if (hasPassed(round) || (context.isBase && works)) await keepTimes(question, round.results);
  else if (context.isBase) await forgetTimes(question);
  return round;
}

/** Tells the caller all that it would have heard of its own round. */
function retold({ results, hosts, refused }: Round, context: CheckContext): Outcome[] {
  for (const host of hosts) context.access.onHost?.(host);
  for (const grant of refused) context.access.onRefused?.(grant);
  for (const outcome of results) context.onResult(outcome);
  context.onDoing(null);
  context.onProgress();
  return results.map((outcome) => ({ ...outcome, ranElsewhere: true }));
}

/** The results of a worktree's checks. Its files must be those of its index. After a fatal one, slow checks are left out. */
export async function measure(
  worktree: Worktree,
  planned: Planned,
  given: CheckContext,
  { isFatal, onSlowRound }: Watcher = {},
): Promise<Outcome[]> {
  const question = await questionOf(worktree, planned, given);
  if (!question) return runPlanned(worktree, planned, given);
  const times = await keptTimes(question);
  const context = withDoing(given, ({ command = '' }) => ({ usualMs: times?.[command] }));

  const kept = given.isAfresh ? null : await keptRound(question);
  if (kept && hasPassed(kept) && (given.isBase || Date.now() - kept.endedAt < FRESH_MS)) return retold(kept, context);
  const asBefore = kept && given.isBase && (await confirmed({ ...planned, worktree }, kept.results, context));
  if (kept && asBefore) return retold({ ...kept, results: asBefore }, context);

  const isEnough: IsEnough = async (results, left) =>
    left.some(({ command }) => (times?.[command] ?? 0) >= SLOW_MS) &&
    (await Promise.all(results.map((outcome) => isFatal?.(outcome)))).includes(true);
  // Whatever ran beside a first build would have to make one of its own.
  if (times && totalOf(times) >= SLOW_MS && planned.unbuilt.length === 0) onSlowRound?.(planned.commands, times);
  const run = () => runAndKeep(worktree, planned, context, question, isEnough);
  const { value: round, isOwn } = await rounds.join(
    JSON.stringify([question, given.broken, given.timeoutMs]),
    given.signal,
    run,
    () => context.onDoing({ what: 'check', command: testChecksOf(planned.commands)[0]?.command }),
  );
  if (isOwn) return round.results;
  // What was fatal to another's work may be an old failure to this.
  return isWhole(round, planned) ? retold(round, context) : (await run()).results;
}

const timesFor = async (question: Question | null) => (question && (await keptTimes(question))) ?? {};

/** Whether the checks, taken together, were slow when they last worked here. */
export const areSlow = async (...asked: Parameters<typeof questionOf>) =>
  totalOf(await timesFor(await questionOf(...asked))) >= SLOW_MS;

/** The time of the slowest check, if that is slow and the checks have yet to pass on these files. */
export async function slowWaitFor(...asked: Parameters<typeof questionOf>): Promise<number | null> {
  const question = await questionOf(...asked);
  const kept = question && (await keptRound(question));
  const slowestMs = kept && hasPassed(kept) ? 0 : Math.max(0, ...Object.values(await timesFor(question)));
  return slowestMs >= SLOW_MS ? slowestMs : null;
}

/** Whether a whole round on these files has yet to pass, and would be slow with all its checks taken together. */
export async function awaitsSlowRound(...asked: Parameters<typeof questionOf>): Promise<boolean> {
  const question = await questionOf(...asked);
  const kept = question && (await keptRound(question));
  return !(kept && hasPassed(kept)) && totalOf(await timesFor(question)) >= SLOW_MS;
}

/** The results of its install and of its checks. */
export const checkPlanned = async (worktree: Worktree, planned: Planned, context: CheckContext, watcher?: Watcher) => [
  ...(planned.installed ? [planned.installed] : []),
  ...(await measure(worktree, planned, context, watcher)),
];
