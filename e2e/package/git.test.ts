import { test } from 'vitest';
import { PACKAGE_ROOT } from '../../lib/system/machine/installation.ts';
import { expectInstallToWork, installed, NODES, timeout } from './installs.ts';

// npm packs it on the way, so the tarball's tests stand for the other versions of Node.
test('an install from the git repository runs the main job', { timeout }, async () => {
  await expectInstallToWork(await installed(`git+file://${PACKAGE_ROOT}`), NODES[0]);
});
