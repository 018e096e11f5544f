import { utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { repository } from '../../../e2e/support/repositories.ts';
import { git, writeFiles } from '../../../e2e/support/sandbox.ts';
import { clearEarlierBoot } from './after-boot.ts';
import { createBranch } from './repository.ts';

test("a branch's lock from before the machine started holds up no new run, and a live one is left alone", async () => {
  const [stale, live] = ['.git/refs/heads/zeus/stale.lock', '.git/refs/heads/zeus/live.lock'];
  const dir = writeFiles(repository({ 'a.txt': 'A' }), { [stale]: '', [live]: '' });
  utimesSync(join(dir, stale), 1, 1);

  await createBranch(dir, { branch: 'zeus/stale', startedAt: 1 }, 'HEAD');
  expect(git(dir, 'rev-parse', 'zeus/stale')).toBe(git(dir, 'rev-parse', 'HEAD'));
  await expect(createBranch(dir, { branch: 'zeus/live', startedAt: 2 }, 'HEAD')).rejects.toThrow('live.lock');
});

test('refs can be deleted again after the power has failed while git deleted one', async () => {
  const dir = repository({ 'a.txt': 'A' });
  git(dir, 'branch', 'old');
  git(dir, 'pack-refs', '--all');
  for (const left of ['.git/packed-refs.lock', '.git/packed-refs.new'])
    utimesSync(join(writeFiles(dir, { [left]: '' }), left), 1, 1);

  await clearEarlierBoot(dir);
  git(dir, 'branch', '-D', 'old');
  expect(git(dir, 'branch', '--list', 'old')).toBe('');
});
