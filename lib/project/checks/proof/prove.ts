// A test proves a change only if it fails without it. This takes the change away, whole and hunk by hunk, and looks.

import { rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { orMissing } from '../../../core/messages/problem.ts';
import type { Proof } from '../../../core/rules/state/attempt.ts';
import { restoreFiles } from '../../../system/git/restore-files.ts';
import type { Worktree } from '../../../system/git/worktree-list.ts';
import { awakeNow } from '../../../system/machine/awake.ts';
import { inside } from '../../../system/machine/inside.ts';
import { type Planned, runChecks } from '../checks.ts';
import { beyond, newFailures, type Seen, testsOf } from '../results/seen.ts';
import type { CheckContext, Outcome } from '../run-check.ts';
import { hunksOf, partsOf } from './hunks.ts';

const MOST_NAMED = 20;
const DIFF_SHOWN = 600;

export interface Subject extends Pick<Planned, 'cwd' | 'stack' | 'commands'> {
  /** The worktree holds the commit `work`, whose checks gave `results`. */
  worktree: Worktree;
  work: string;
  results: Outcome[];
  base: string;
  onBase(): Promise<Map<string, Seen>>;
  /** For the hunks. */
  budgetMs: number;
}

/** By its title. Its tests are meant to pass with it and without it. */
export const isRefactoring = (title: string) =>
  /^\W*(refactor|rename|extract|inline|simplify|reorgani[sz]e|restructure|deduplicate|clean ?up|tidy)\b(?! (text|data|metadata|button|feature|dialog|command|endpoint)\b)|리팩[터토]링|이름 변경$|중복 제거/i.test(
    title,
  );

/** Python and some makes take a file for unchanged within one second of its last change. */
async function awaitNextSecond(worktree: Worktree, paths: string[]): Promise<void> {
  const stats = await Promise.all(paths.map((path) => stat(join(worktree.path, path)).catch(orMissing)));
  const last = Math.max(0, ...stats.map((one) => one?.mtimeMs ?? 0));
  await sleep(Math.min(1010, Math.max(0, Math.floor(last / 1000) * 1000 + 1010 - Date.now())));
}

async function put(worktree: Worktree, path: string, text: string | null): Promise<void> {
  const file = await inside(worktree.path, path);
  await (text === null ? rm(file, { force: true }) : writeFile(file, text));
}

/** Those that run tests, or else all that prove anything. */
export function testChecksOf(commands: Planned['commands']): Planned['commands'] {
  const real = commands.filter(({ provesLittle }) => !provesLittle);
  return real.some(({ runsTests }) => runsTests) ? real.filter(({ runsTests }) => runsTests) : real;
}

/** Null for work that has no test of its own and mends none. */
export async function prove(subject: Subject, context: CheckContext): Promise<Proof | null> {
  const { worktree, cwd, stack, commands, results, work, base, budgetMs } = subject;
  const checks = testChecksOf(commands);
  if (checks.length === 0) return null;
  const seenOf = (all: Outcome[], command: string) => all.find((one) => one.command === command)?.seen;
  const { source, tests, inline } = await partsOf(worktree.path, base, work);
  const known = await subject.onBase();
  const mended = results.flatMap(({ name, seen }) =>
    beyond(known.get(name)?.failed ?? [], seen.failed).filter((id) => seen.passed.includes(id)),
  );
  const hasTests = tests.length + inline.size > 0;
  if (!hasTests && mended.length === 0) return null;

  const [failedBefore, passedBefore] = [new Set(mended), new Set<string>()];
  const paths = [...source.keys()];
  const quiet = { ...context, onResult() {} };
  if (hasTests) {
    await awaitNextSecond(worktree, paths);
    await restoreFiles(worktree, base, paths);
    for (const [path, text] of inline) if (source.get(path) === 'M') await put(worktree, path, text);
    const without = paths.length > 0 ? await runChecks(cwd, stack, checks, quiet) : results;
    for (const { name, command } of checks) {
      const [now, then, before] = [seenOf(results, command), seenOf(without, command), known.get(name)];
      if (!now || !then) continue;
      const added = beyond(now.passed, before ? testsOf(before) : []);
      const [passing, passed] = [new Set(now.passed), new Set(then.passed)];
      const broken = newFailures(now, then);
      const failing = [
        ...broken.filter((id) => passing.has(id)),
        ...(broken.length > 0 ? added.filter((id) => !passed.has(id)) : []),
      ];
      for (const id of broken.length > 0 && failing.length === 0 ? [command] : failing) failedBefore.add(id);
      for (const id of added.filter((one) => passed.has(one))) passedBefore.add(id);
    }
  }

  const hunks = [];
  for (const [path, status] of source) hunks.push(...(await hunksOf(worktree.path, base, work, path, status)));
  // Where the tests miss the whole change, they miss each part of it.
  const unnoticed = failedBefore.size === 0 ? [...hunks] : [];
  let tried = failedBefore.size === 0 || (hunks.length === 1 && paths.length === 1) ? hunks.length : 0;
  const endsAt = awakeNow() + budgetMs;
  let touched = hasTests ? paths : [];
  for (const hunk of hunks.slice(tried)) {
    if (awakeNow() >= endsAt) break;
    await awaitNextSecond(worktree, [...touched, hunk.path]);
    await restoreFiles(worktree, work, touched);
    await put(worktree, hunk.path, hunk.undone());
    touched = [hunk.path];
    const timeoutMs = Math.max(1, Math.min(context.timeoutMs, endsAt - awakeNow()));
    const outcomes = await runChecks(cwd, stack, checks, { ...quiet, timeoutMs });
    if (outcomes.some(({ timedOut }) => timedOut)) break;
    tried += 1;
    if (outcomes.every(({ command, seen }) => newFailures(seenOf(results, command), seen).length === 0))
      unnoticed.push(hunk);
  }
  return {
    failedBefore: [...failedBefore].slice(0, MOST_NAMED),
    passedBefore: beyond([...passedBefore], [...failedBefore]).slice(0, MOST_NAMED),
    hunks: { total: hunks.length, tried, unnoticed: unnoticed.length },
    unnoticed: unnoticed
      .slice(0, MOST_NAMED)
      .map(({ path: file, line, diff }) => ({ file, line, diff: diff.slice(0, DIFF_SHOWN) })),
  };
}
