import { createHash } from 'node:crypto';
import { english } from '../../../lib/core/messages/index.ts';
import { isReady, membersOf } from '../../../lib/core/rules/contests/entries.ts';
import type { Grid } from '../../../lib/core/rules/state/contest.ts';
import { kindOf } from '../../../lib/kinds/index.ts';
import { planChecks } from '../../../lib/project/checks/checks.ts';
import { bestOf, type Fits, fitsOf, rowsOf } from '../../../lib/project/checks/contest/grid.ts';
import { privateNames } from '../../../lib/project/checks/contest/private-names.ts';
import { SAYS_NOTHING } from '../../../lib/project/checks/file-kinds.ts';
import { testChecksOf } from '../../../lib/project/checks/order.ts';
import { runChecks } from '../../../lib/project/checks/round.ts';
import type { Outcome } from '../../../lib/project/checks/run-check.ts';
import { sectionText } from '../../../lib/project/plans/plan.ts';
import { readPlanFiles } from '../../../lib/project/plans/plan-files.ts';
import { type JobContext, ownTask } from '../../../lib/shared/jobs/context.ts';
import { type Measure, measureAt, quietly } from '../../../lib/shared/jobs/measures.ts';
import { git, LITERAL } from '../../../lib/system/git/git.ts';
import { restoreFiles } from '../../../lib/system/git/restore-files.ts';
import { withWorktree } from '../../../lib/system/git/worktrees.ts';
import { type EntryWork, onOneBase } from './entries.ts';

const DIFF_KEPT = 8000;
const WHOLE_FILES = '--unified=100000';

const diffOf = ({ pool }: JobContext, { base, commit }: EntryWork, paths: string[], option = '--unified=3') =>
  paths.length === 0
    ? Promise.resolve('')
    : git(pool.repo, ['diff', '--no-ext-diff', '--no-color', option, base, commit, '--', ...paths], LITERAL);

/** All that the entries were told. A name in it is no entry's own. */
async function askedFor(context: JobContext, base: string): Promise<string> {
  const { key, title, instructions } = ownTask(context);
  const [{ section, view }, plan] = await Promise.all([
    kindOf(context.run).work.promptParts(context),
    readPlanFiles(context.pool, base, key),
  ]);
  const told = [section, sectionText(plan, key), JSON.stringify(view ?? {}).replaceAll('\\n', ' ')];
  return [context.run.description, english(title), instructions, ...told].join('\n');
}

/** Runs the author's tests, in place of the rival's own, on the rival's code. */
function runOn(context: JobContext, author: EntryWork, rival: EntryWork): Promise<Outcome[]> {
  return withWorktree(context.pool, 'clean', rival.commit, async (worktree) => {
    await restoreFiles(worktree, rival.base, rival.tests);
    await restoreFiles(worktree, author.commit, author.tests);
    const { cwd, stack, commands } = await planChecks(worktree, null, quietly(context));
    return runChecks(cwd, stack, testChecksOf(commands), quietly(context));
  });
}

/** `sources` has each entry's change, in whole files. An author without one has written only tests. */
async function rowsFor(context: JobContext, author: EntryWork, rivals: EntryWork[], sources: Map<string, string>) {
  const [tests, asked, base] = await Promise.all([
    diffOf(context, author, author.tests),
    askedFor(context, author.base),
    measureAt(context, author.base),
  ]);
  const outcomes = new Map<string, Outcome[]>();
  for (const rival of rivals) outcomes.set(rival.key, await runOn(context, author, rival));
  const own = sources.has(author.key) ? await measureAt(context, author.commit) : bestMeasure([...outcomes.values()]);
  const change = sources.get(author.key) ?? [...sources.values()].join('\n');
  const old = (change.match(/^[- ].*/gm) ?? []).filter((line) => !line.startsWith('---'));
  const runs = [...outcomes].map(([key, all]): [string, Fits] => {
    const names = privateNames(change, tests, [asked, sources.get(key), ...old].join('\n'));
    const fits = all.flatMap((outcome) => {
      const seen = own.get(outcome.name);
      return seen ? [...fitsOf(outcome, seen, base.get(outcome.name), names)] : [];
    });
    return [key, new Map(fits)];
  });
  return rowsOf(author.key, new Map(runs), tests.slice(0, DIFF_KEPT));
}

function bestMeasure(runs: Outcome[][]): Measure {
  const best: Measure = new Map();
  for (const { name, seen } of runs.flat()) best.set(name, bestOf(best.get(name) ?? seen, seen));
  return best;
}

/** The lines of code that a change adds or takes out. */
const codeIn = (diff: string) =>
  diff.split('\n').filter((row) => /^[-+]/.test(row) && !/^(---|\+\+\+) /.test(row) && !SAYS_NOTHING.test(row));

const digestOf = (rows: string[]) =>
  createHash('sha256').update(rows.join('').replace(/\s/g, '')).digest('hex').slice(0, 16);

/** Runs each entry's new tests on every other entry. Once there is a tie-break, adds the rows of its tests. */
export async function cross(context: JobContext): Promise<Grid> {
  const task = ownTask(context);
  const { grid: earlier, tieBreak } = task.contest ?? {};
  const keys = membersOf(context.run, task).flatMap((one) => (isReady(one) ? one.key : []));
  const works = await onOneBase(context, keys);
  const entries = works.filter(({ key }) => key !== tieBreak?.task);
  const sources = new Map<string, string>();
  for (const one of entries) sources.set(one.key, await diffOf(context, one, one.source, WHOLE_FILES));
  const ofCode = <T>(read: (rows: string[]) => T) =>
    Object.fromEntries([...sources].map(([key, diff]) => [key, read(codeIn(diff))]));
  const grid: Grid = structuredClone(earlier) ?? {
    ...{ tests: [], disputes: [] },
    ...{ sizes: ofCode(({ length }) => length), digests: ofCode(digestOf) },
  };
  for (const author of tieBreak ? works.filter((one) => !entries.includes(one)) : entries) {
    if (author.tests.length === 0) continue;
    const rivals = entries.filter((one) => one !== author);
    const { tests, disputes } = await rowsFor(context, author, rivals, sources);
    grid.tests.push(...tests);
    grid.disputes.push(...disputes);
  }
  return grid;
}
