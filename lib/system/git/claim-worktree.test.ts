import { mkdirSync } from 'node:fs';
import { basename } from 'node:path';
import { expect, test } from 'vitest';
import { gate, tempDir } from '../../../e2e/support/sandbox.ts';
import { claimWorktree } from './claim-worktree.ts';

const claimIn = (folder, meanwhile = () => {}) =>
  claimWorktree(folder, 'clean', {}, async (path) => {
    mkdirSync(path, { recursive: true });
    await meanwhile();
    return basename(path);
  });

test('while one worktree is being added, a job takes the one that comes free', async () => {
  const [folder, begun, filled] = [tempDir(), gate(), gate()];
  const first = await claimIn(folder);
  const second = claimIn(folder, () => {
    begun.open();
    return filled.opened;
  });
  await begun.opened;
  const [third, fourth] = [claimIn(folder), claimIn(folder)];

  await first.unlock();
  expect((await Promise.race([third, fourth])).worktree).toBe('clean-1');
  filled.open();
  const all = await Promise.all([second, third, fourth]);
  expect(all.map(({ worktree }) => worktree).sort()).toEqual(['clean-1', 'clean-2', 'clean-3']);
  for (const { unlock } of all) await unlock();
});

test('a checkout that fails holds up no other job', async () => {
  const folder = tempDir();
  await expect(claimIn(folder, () => Promise.reject(new Error('No space')))).rejects.toThrow('No space');

  const both = await Promise.all([claimIn(folder), claimIn(folder)]);
  expect(both.map(({ worktree }) => worktree).sort()).toEqual(['clean-1', 'clean-2']);
  for (const { unlock } of both) await unlock();
});
