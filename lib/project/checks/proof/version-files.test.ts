import { statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { read, tempDir, writeFiles } from '../../../../e2e/support/sandbox.ts';
import { VersionFiles } from './version-files.ts';

test('each version of a Python file has a later second than the last, also the original that is put back', async () => {
  const top = writeFiles(tempDir(), { 'tax.py': 'RATE = 1' });
  const [files, secondOf] = [new VersionFiles(top), () => Math.floor(statSync(join(top, 'tax.py')).mtimeMs / 1000)];
  for (const version of [{ 'tax.py': 'RATE = 2' }, { 'tax.py': 'RATE = 3' }, {}]) {
    const last = secondOf();
    await files.write(new Map(Object.entries(version)));
    expect(secondOf()).toBeGreaterThan(last);
    expect(read(top, 'tax.py')).toBe(version['tax.py'] ?? 'RATE = 1');
  }
});
