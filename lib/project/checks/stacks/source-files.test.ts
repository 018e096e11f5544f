import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tempDir, writeFiles } from '../../../../e2e/support/sandbox.ts';
import { filesEndingIn } from './source-files.ts';

test('source files come shallowest first, without dependencies, builds, links and what is hidden', async () => {
  const own = ['main.py', '주문 목록/a.py', 'app/deep/b.py'];
  const others = ['.venv/c.py', 'app/node_modules/d.py', 'build/e.py', 'app/.f.py', 'g.pyc', 'h.py/readme'];
  const dir = writeFiles(
    join(tempDir(), '.hidden/build'),
    Object.fromEntries([...others, ...own].map((path) => [path, ''])),
  );
  symlinkSync(join(dir, 'app'), join(dir, 'linked'));
  expect(await filesEndingIn(dir, '.py')).toEqual(own);
});
