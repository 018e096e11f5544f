import { utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { repository } from '../../../e2e/support/repositories.ts';
import { editByHand, git, writeFiles } from '../../../e2e/support/sandbox.ts';
import { takeEdits } from './edits.ts';
import { beginWork, finishWork, snapshot } from './saved-work.ts';
import { registered } from './worktree-list.ts';

const [REF, SECOND] = ['refs/work', 1_700_000_000];

/** A worktree in which the checkout, its index and each edit all fall into one second. */
async function quickWorktree() {
  const repo = repository({ 'a.txt': 'one' });
  const path = `${repo}-work`;
  git(repo, 'config', 'core.trustctime', 'false');
  git(repo, 'worktree', 'add', '--quiet', '--detach', path);
  const worktree = (await registered(repo)).find((one) => one.path === path);
  const edit = (text) => utimesSync(join(writeFiles(path, { 'a.txt': text }), 'a.txt'), SECOND, SECOND);
  edit('one');
  git(path, 'update-index', '--refresh');
  utimesSync(join(worktree.admin, 'index'), SECOND, SECOND);
  await beginWork(worktree, REF);
  return { repo, worktree, edit, textAt: (commit) => git(repo, 'show', `${commit}:a.txt`) };
}

test("an agent's edit of the same size, in the second of the checkout, is saved", async () => {
  const { worktree, edit, textAt } = await quickWorktree();
  edit('two');
  expect(textAt(await snapshot(worktree))).toBe('two');
  await finishWork(worktree);
  expect(textAt(REF)).toBe('two');
});

test("so is a person's", async () => {
  const { repo, worktree, edit, textAt } = await quickWorktree();
  await finishWork(worktree);
  await editByHand(worktree.path, {});
  edit('two');
  await takeEdits({ repo }, 'task', REF);
  expect(textAt(REF)).toBe('two');
});
