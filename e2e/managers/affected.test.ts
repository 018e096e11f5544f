import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { affectedChecks } from '../../lib/project/checks/affected.ts';
import { PACKAGE_ROOT } from '../../lib/system/machine/installation.ts';
import { withProgram } from '../support/registry.ts';
import { repository } from '../support/repositories.ts';
import { BIN, cleanEnv } from '../support/sandbox.ts';

const pinned = (path) => join(import.meta.dirname, 'programs/node_modules', path);
const member = (name, more = {}) => ({
  [`packages/${name}/package.json`]: {
    name: `@shop/${name}`,
    version: '1.0.0',
    scripts: { test: `echo ran-${name}` },
    ...more,
  },
});
const workspace = (manager) =>
  repository({
    'package.json': { name: 'top', private: true, workspaces: ['packages/*'], packageManager: manager },
    'pnpm-workspace.yaml': 'packages: [packages/*]\nupdateNotifier: false\n',
    'turbo.json': { tasks: { test: {} } },
    ...member('core'),
    ...member('cart', { devDependencies: { '@shop/core': '*' } }),
    ...member('web', { peerDependencies: { '@shop/cart': '*' } }),
    ...member('mail'),
  });
const checksFor = (cwd, script, changed) =>
  affectedChecks(
    { cwd, required: [], commands: [{ name: 'test', command: 'npm test', script, runsTests: true }] },
    changed,
  );

test.each([
  ['npm run test --workspaces', 'npm', join(BIN, 'npm')],
  ['pnpm -r run test', 'pnpm', join(PACKAGE_ROOT, 'node_modules/.bin/pnpm')],
  ['turbo run test', 'turbo', pinned('.bin/turbo'), 'npm@10.0.0'],
  ['yarn workspaces foreach -A run test', 'yarn', pinned('@yarnpkg/cli-dist/bin/yarn.js')],
])('"%s" runs the changed package and those that depend on it', async (script, name, path, manager) => {
  const cwd = workspace(manager);
  const env = cleanEnv({ ...withProgram(name, path), TURBO_TELEMETRY_DISABLED: '1', YARN_ENABLE_TELEMETRY: '0' });
  if (name === 'yarn') await execa('sh', ['-c', 'touch yarn.lock && yarn install'], { cwd, env, extendEnv: false });
  const [{ command }] = await checksFor(cwd, script, ['packages/core/index.js', 'README.md']);
  const { stdout } = await execa('sh', ['-c', command], { cwd, env, extendEnv: false });
  expect([...new Set(stdout.match(/ran-\w+/g))].sort()).toEqual(['ran-cart', 'ran-core', 'ran-web']);
});

test.each([
  ['a file that all packages share changes', 'pnpm -r test', ['packages/mail/a.js', 'tsconfig.json']],
  ['the script picks its own packages', 'pnpm -r --filter web test', ['packages/mail/a.js']],
  ['the script builds', 'turbo run build test', ['packages/mail/a.js']],
  ['one runner has all the tests', 'vitest run', ['packages/mail/a.js']],
])('all checks run if %s', async (_, script, changed) => {
  expect(await checksFor(workspace(), script, changed)).toBeNull();
});
