import { existsSync, symlinkSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tempDir, writeFiles } from '../../../e2e/support/sandbox.ts';
import { inside, isInside, removeInside } from './inside.ts';

const top = writeFiles(tempDir(), { 'root/src/a': '', 'root-2/secret': '' });
const root = join(top, 'root');
const LINKS = { out: '../root-2', own: 'src', dangling: '../nothing', loop: 'loop' };
for (const [name, target] of Object.entries(LINKS)) symlinkSync(target, join(root, name));

test.for(['.', 'src/a', 'new/deep/file', 'own/a', 'own/new'])('%s is inside', async (path) => {
  expect(await inside(root, path)).toBe(join(root, path));
});

test.for(['..', '../root-2/secret', 'out', 'out/secret', 'out/new/file', 'dangling', 'dangling/file', 'loop'])(
  '%s is refused',
  async (path) => {
    await expect(inside(root, path)).rejects.toMatchObject({ code: 'path_outside' });
  },
);

test('the root may itself be a link', async () => {
  expect(await isInside(join(root, 'own'), 'a')).toBe(true);
});

test('removing takes a link away, and never what lies beyond it', async () => {
  symlinkSync('../root-2', join(root, 'gone'));
  await removeInside(root, 'gone/secret');
  await removeInside(root, 'gone');
  expect([existsSync(join(root, 'gone')), existsSync(join(top, 'root-2/secret'))]).toEqual([false, true]);
});

test('a folder that another call makes meanwhile is inside', async () => {
  const answers = Array.from({ length: 200 }, async (_, index) => {
    const [answer] = await Promise.all([isInside(root, `made-${index}`), mkdir(join(root, `made-${index}`))]);
    return answer;
  });
  expect(new Set(await Promise.all(answers))).toEqual(new Set([true]));
});
