import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { repository } from '../../../../e2e/support/repositories.ts';
import { tempDir, writeFiles } from '../../../../e2e/support/sandbox.ts';
import { narrowed, unselectedFiles, withTheirUsers } from './selection.ts';

const TEST = "  test('adds', () => {});\n";

test('the files with other tests are found, whether git tracks them or not, and no link is followed', async () => {
  const top = repository({
    '.gitignore': 'ignored/',
    'own.test.js': TEST,
    'tracked.test.js': `\r\n\t${TEST}`,
    'test/helper.js': 'exports.one = 1;',
    'source.js': TEST,
  });
  writeFiles(top, { 'new.test.js': TEST, 'ignored/built.test.js': TEST });
  symlinkSync(join(writeFiles(tempDir(), { outside: TEST }), 'outside'), join(top, 'link.test.js'));

  expect(await unselectedFiles(top, [{ path: 'own.test.js', names: [] }])).toEqual(['new.test.js', 'tracked.test.js']);
});

test("a file's users name it as a whole word, in which a dot is only a dot", async () => {
  const top = repository({
    'a+b.test.js': TEST,
    'user.test.js': `require('./a+b.test');\n${TEST}`,
    'longer.test.js': `require('./a+b.tests');\n${TEST}`,
    'other.test.js': `require('./a+b_test');\n${TEST}`,
  });

  expect((await withTheirUsers(top, ['a+b.test.js'])).map(({ path }) => path)).toEqual(['a+b.test.js', 'user.test.js']);
  expect(await withTheirUsers(top, [])).toBeNull();
});

test.each([
  ['eslint . && jest', 'jest'],
  ['jest && tsc -p typings && eslint .', 'jest'],
  ['tsc && mocha && tsc -p typings', 'tsc && mocha'],
  ['jest && node smoke.js', 'npm test'],
  ['tsc -p typings', 'npm test'],
])('a trial of the script "%s" runs "%s"', (script, command) => {
  expect(narrowed([{ name: 'test', command: 'npm test', script }], '', null)).toMatchObject([{ command }]);
});
