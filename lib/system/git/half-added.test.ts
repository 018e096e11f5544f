import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { repository } from '../../../e2e/support/repositories.ts';
import { git, tempDir, writeFiles } from '../../../e2e/support/sandbox.ts';
import { callHub } from './copies/hub.ts';
import { clearHalfAdded } from './half-added.ts';
import { stampOf } from './refs.ts';

const inPool = (name) => join(tempDir(), `run-${stampOf({ startedAt: 1 })}`, name);

/** Leaves the worktree as git has it just before it sets its HEAD. Returns git's folder for it. */
function halfAdd(dir, path) {
  git(dir, 'worktree', 'add', '--quiet', '--detach', '--no-checkout', path);
  const admin = git(path, 'rev-parse', '--absolute-git-dir');
  return writeFiles(admin, { HEAD: `${'0'.repeat(40)}\n`, locked: 'initializing\n' });
}

test("a worktree that Zeus has left half added goes, and a whole one and the user's own stay", async () => {
  const [dir, whole] = [repository({ 'a.txt': 'A' }), inPool('clean-1')];
  git(dir, 'worktree', 'add', '--quiet', '--detach', whole);
  const admins = [halfAdd(dir, inPool('agent-1')), halfAdd(dir, join(tempDir(), 'agent-2'))];

  await clearHalfAdded(dir);
  expect([admins.map(existsSync), git(whole, 'status', '--porcelain')]).toEqual([[false, true], '']);
});

test('a fetch gets past a worktree that is half added', async () => {
  const [dir, other] = [repository({ 'a.txt': 'A' }), repository({ 'b.txt': 'B' })];
  halfAdd(dir, inPool('agent-1'));

  await callHub(dir, { locate: async () => ({ url: other }) }, ['fetch'], ['HEAD:refs/fetched']);
  expect(git(dir, 'rev-parse', 'refs/fetched')).toBe(git(other, 'rev-parse', 'HEAD'));
});
