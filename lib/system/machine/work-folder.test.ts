import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tempDir } from '../../../e2e/support/sandbox.ts';
import { workFolder } from './work-folder.ts';

test.for([
  ['data', 'data'],
  ['my.data/zeus', 'my.data/zeus'],
  ['.zeus', 'zeus-work'],
  ['.local/share/.zeus', 'local-share-zeus-work'],
])('with the data in %s, project code runs in %s', ([data, work]) => {
  const home = tempDir();
  expect(workFolder(join(home, data))).toBe(join(home, work));
});

test('a data folder that is a link counts as the folder that it leads to', () => {
  const [home, disk] = [tempDir(), tempDir()];
  for (const [link, target, work] of [
    ['.zeus', 'data', 'data'],
    ['zeus', '.data', 'data-work'],
  ]) {
    mkdirSync(join(disk, target));
    symlinkSync(join(disk, target), join(home, link));
    expect(workFolder(join(home, link))).toBe(join(disk, work));
  }
});
