import { statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { tempDir, writeFiles } from '../../../e2e/support/sandbox.ts';
import { ageIndex } from './index-file.ts';

const SECOND = 1_700_000_000;

const written = () => join(writeFiles(tempDir(), { file: '' }), 'file');
const secondOf = (path) => Math.floor(statSync(path).mtimeMs / 1000);

test.each([
  ['a long checkout that ends late in a second', 3000, 0.9, 1],
  ['a long one that ends early in it', 3000, 0.1, 0],
  ['a short one', 20, 0.99, 0],
])('the index after %s', async (_, checkoutMs, ended, secondsLater) => {
  const index = written();
  utimesSync(index, SECOND + ended, SECOND + ended);
  await ageIndex(index, checkoutMs);
  expect(secondOf(index)).toBe(SECOND + secondsLater);
});

test('an edit that follows is never older than the index', async () => {
  await sleep((1500 - (Date.now() % 1000)) % 1000);
  const index = written();
  await ageIndex(index, 3000);
  expect(secondOf(written())).toBeGreaterThanOrEqual(secondOf(index));
});
