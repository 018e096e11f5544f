import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { PACKAGE_ROOT } from '../../lib/system/machine/installation.ts';
import { tempDir } from '../support/sandbox.ts';
import { expectInstallToWork, installed, NODES, npm, timeout } from './installs.ts';

let cwd = '';

// It is installed once, as by a user who changes Node afterwards.
beforeAll(async () => {
  const folder = tempDir();
  const { stdout } = await npm(PACKAGE_ROOT, ['pack', '--pack-destination', folder]);
  cwd = await installed(join(folder, stdout.trim().split('\n').at(-1)));
}, timeout);

test.for(NODES)(
  'the tarball runs the main job on Node %i, without the prisma command',
  { timeout },
  async (version) => {
    await expectInstallToWork(cwd, version);
    expect(existsSync(join(cwd, 'node_modules/prisma'))).toBe(false);
  },
);
