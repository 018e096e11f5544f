import { planChecks, runChecks } from '../../../lib/checks/checks.ts';
import { type Fits, fitsOf, rowsOf } from '../../../lib/checks/contest/grid.ts';
import { privateNames } from '../../../lib/checks/contest/private-names.ts';
import { git, LITERAL } from '../../../lib/git/git.ts';
import { restore } from '../../../lib/git/restore-files.ts';
import { withWorktree } from '../../../lib/git/worktrees.ts';
import { checkContext, type JobContext, ownTask } from '../../../lib/jobs/context.ts';
import { measureAt } from '../../../lib/jobs/measures.ts';
import { kindOf } from '../../../lib/kinds/index.ts';
import { english } from '../../../lib/messages/index.ts';
import { sectionText } from '../../../lib/plans/plan.ts';
import { readPlanFiles } from '../../../lib/plans/plan-files.ts';
import { entriesOf, isReady } from '../../../lib/rules/contests/entries.ts';
import type { Grid } from '../../../lib/rules/state/contest.ts';
import { type EntryWork, onOneBase } from './entries.ts';

const DIFF_KEPT = 8000;
const WHOLE_FILES = '--unified=100000';

const diffOf = ({ pool }: JobContext, { base, commit }: EntryWork, paths: string[], option = '--unified=3') =>
  paths.length === 0
    ? Promise.resolve('')
    : git(pool.repo, ['diff', '--no-ext-diff', '--no-color', option, base, commit, '--', ...paths], LITERAL);

/** All that the entries were told. A name in it is no entry's own. */
async function askedFor(context: JobContext, base: string): Promise<string> {
  const { key, title, brief } = ownTask(context);
  const [{ section, view }, plan] = await Promise.all([
    kindOf(context.run).work.brief(context),
    readPlanFiles(context.pool, base, key),
  ]);
  const told = [section, sectionText(plan, key), JSON.stringify(view ?? {}).replaceAll('\\n', ' ')];
  return [context.run.description, english(title), brief, ...told].join('\n');
}

/** Runs the author's tests, in place of the rival's own, on the rival's code. */
async function runOn(context: JobContext, author: EntryWork, rival: EntryWork, asked: string): Promise<Fits> {
  const [own, base] = [await measureAt(context, author.commit), await measureAt(context, author.base)];
  const [change, tests, theirs] = await Promise.all([
    diffOf(context, author, author.source, WHOLE_FILES),
    diffOf(context, author, author.tests),
    diffOf(context, rival, rival.source, WHOLE_FILES),
  ]);
  const old = change.match(/^[- ].*/gm) ?? [];
  const names = privateNames(
    change,
    tests,
    [asked, theirs, ...old.filter((line) => !line.startsWith('---'))].join('\n'),
  );
  const quiet = { ...checkContext(context), broken: 'any' as const, onResult() {} };
  return withWorktree(context.pool, 'clean', rival.commit, async (worktree) => {
    await restore(worktree, rival.base, rival.tests);
    await restore(worktree, author.commit, author.tests);
    const { cwd, stack, commands } = await planChecks(worktree, null, quiet);
    const real = commands.filter(({ name, provesLittle }) => !provesLittle && own.has(name));
    const checks = real.some(({ runsTests }) => runsTests) ? real.filter(({ runsTests }) => runsTests) : real;
    const outcomes = await runChecks(cwd, stack, checks, quiet);
    return new Map(
      outcomes.flatMap((outcome) => {
        const seen = own.get(outcome.name);
        return seen ? [...fitsOf(outcome, seen, base.get(outcome.name), names)] : [];
      }),
    );
  });
}

/** Runs each entry's new tests on every other entry. */
export async function cross(context: JobContext): Promise<Grid> {
  const ready = entriesOf(context.run, ownTask(context)).filter(isReady);
  const works = await onOneBase(
    context,
    ready.map(({ key }) => key),
  );
  const asked = await askedFor(context, works[0]?.base ?? '');
  const grid: Grid = { tests: [], disputes: [], sizes: {} };
  for (const author of works) {
    const counts = (await diffOf(context, author, author.source, '--shortstat')).match(/\d+(?= (ins|del))/g) ?? [];
    grid.sizes[author.key] = counts.map(Number).reduce((sum, count) => sum + count, 0);
    if (author.tests.length === 0) continue;
    const runs = new Map<string, Fits>();
    for (const rival of works) if (rival !== author) runs.set(rival.key, await runOn(context, author, rival, asked));
    const { tests, disputes } = rowsOf(
      author.key,
      runs,
      (await diffOf(context, author, author.tests)).slice(0, DIFF_KEPT),
    );
    grid.tests.push(...tests);
    grid.disputes.push(...disputes);
  }
  return grid;
}
