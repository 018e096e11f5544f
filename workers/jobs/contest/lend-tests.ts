// Adding one entry's tests to another's work.

import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type JobContext, withScratch } from '../../../lib/shared/jobs/context.ts';
import { git, LITERAL, readFileAt } from '../../../lib/system/git/git.ts';
import type { Worktree } from '../../../lib/system/git/worktree-list.ts';
import type { EntryWork } from './entries.ts';

/** A name that test runners still pick up: `cart.test.js` gives `cart_2.test.js`, and `cart_test.go` gives `cart_2_test.go`. */
const siblingOf = (path: string, number: number) =>
  path.replace(/(?:[_-](?:test|spec)|Tests?)?\.[^/]*$|$/, (end) => `_${number}${end}`);

/** The blob with both sides' additions to a file. Null where the lender takes lines out, which needs a ruling. */
async function joined(context: JobContext, work: EntryWork, lender: EntryWork, path: string): Promise<string | null> {
  const { repo } = context.pool;
  const counts = await git(repo, ['diff', '--numstat', lender.base, lender.commit, '--', path], LITERAL);
  if (!/^\d+\t0\t/.test(counts)) return null;
  return withScratch(context, async (folder) => {
    const sides = [work.commit, lender.base, lender.commit].map(async (commit, index) => {
      await writeFile(join(folder, String(index)), `${await readFileAt(repo, commit, path)}\n`);
      return join(folder, String(index));
    });
    const files = await Promise.all(sides);
    // In the `diff3` style, lines that both additions have, such as a closing brace, are not taken for one.
    await git(repo, ['merge-file', '--union', '--diff3', ...files]);
    return git(repo, ['hash-object', '-w', '--no-filters', ...files.slice(0, 1)]);
  });
}

/** Stages the lender's test files in a worktree that holds `work`. Returns their paths there. */
export async function lendTests(
  context: JobContext,
  { path: cwd }: Worktree,
  work: EntryWork,
  lender: EntryWork,
  number: number,
): Promise<string[]> {
  const added = [];
  for (const path of lender.tests) {
    const at = async (commit: string) => (await git(cwd, ['ls-tree', commit, '--', path], LITERAL)).split(/\s/);
    const [[mode, , theirs], [, , own], [, , old]] = await Promise.all([
      at(lender.commit),
      at(work.commit),
      at(lender.base),
    ]);
    if (theirs === own) continue;
    const blob = old ? own && (await joined(context, work, lender, path)) : theirs;
    if (!blob) continue;
    const name = own && !old ? siblingOf(path, number) : path;
    await git(cwd, ['update-index', '--add', '--cacheinfo', `${mode},${blob},${name}`]);
    await git(cwd, ['checkout-index', '--force', '--', name]);
    added.push(name);
  }
  return added;
}
