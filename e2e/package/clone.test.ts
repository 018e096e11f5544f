import { expect, test } from 'vitest';
import { PACKAGE_ROOT } from '../../lib/system/machine/installation.ts';
import { git, tempDir } from '../support/sandbox.ts';
import { expectMainJob, installerEnv, serve, timeout } from './installs.ts';

test('npm start in a fresh clone installs, builds and serves', { timeout }, async () => {
  const cwd = tempDir();
  git(cwd, 'clone', PACKAGE_ROOT, '.');
  await expectMainJob(await serve('npm', ['start', '--', '--port', '0'], { cwd, env: installerEnv() }));
  expect(git(cwd, 'status', '--porcelain')).toBe('');
});
