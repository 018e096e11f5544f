import { mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commitAll, repository } from '../../../e2e/support/repositories.ts';
import { writeFiles } from '../../../e2e/support/sandbox.ts';
import { rangeDiff } from './range-diff.ts';

test('each file gets its own diff, past links, folders that replace files and a file that is too large', async () => {
  const dir = repository({ a: 'file\n', b: 'plain\n', '가 나.txt': 'one\n' });
  for (const name of ['a', 'b']) rmSync(join(dir, name));
  mkdirSync(join(dir, 'a'));
  symlinkSync('a', join(dir, 'b'));
  writeFiles(dir, { 'a/large': 'line\n'.repeat(20), c: 'diff --git a/x b/x\n', '가 나.txt': 'two\n' });
  commitAll(dir);

  const files = await rangeDiff(dir, ['HEAD^', 'HEAD'], { lines: 100, fileLines: 10, fileLength: 1000, files: 10 });
  expect(files.map(({ path, diff }) => [path, diff?.match(/^[-+](?![-+]).*/gm)])).toEqual([
    ['a', ['-file']],
    ['a/large', undefined],
    ['b', ['-plain', '+a']],
    ['c', ['+diff --git a/x b/x']],
    ['가 나.txt', ['-one', '+two']],
  ]);
});
