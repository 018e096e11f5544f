import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tempDir, writeFiles } from '../../../../e2e/support/sandbox.ts';
import { node } from './node.ts';

const detect = (manifest, files = {}) => node.detect(writeFiles(tempDir(), { 'package.json': manifest, ...files }));

test("checks and the start command come from the scripts, run by the lockfile's package manager", async () => {
  const scripts = { dev: 'vite', build: 'b', lint: 'l', typecheck: 't', test: 'all', 'test:unit': 'u' };
  const stack = await detect({ scripts, devDependencies: { vite: '7' } }, { 'pnpm-lock.yaml': '' });
  expect(stack.checks.map(({ command }) => command)).toEqual([
    'pnpm run typecheck',
    'pnpm run lint',
    'pnpm run build',
    'pnpm run test:unit',
  ]);
  expect(stack).toMatchObject({
    start: 'pnpm run dev',
    build: 'pnpm run build',
    install: { command: 'pnpm install --frozen-lockfile' },
  });
});

test("npm's placeholder is no test, and server.js is a start command", async () => {
  const manifest = `\ufeff${JSON.stringify({ scripts: { test: 'echo "Error: no test specified" && exit 1' } })}`;
  expect(await detect(manifest, { 'server.js': '' })).toMatchObject({
    install: null,
    build: null,
    checks: [],
    start: 'npm start',
  });
});

test('only dependencies change what must be installed', async () => {
  const fingerprint = async (manifest, lock) =>
    (await detect({ dependencies: { a: '1' }, ...manifest }, { 'package-lock.json': lock })).install.fingerprint;
  expect(await fingerprint({ scripts: { test: 'x' } }, 'one')).toBe(await fingerprint({}, 'one'));
  expect(await fingerprint({}, 'two')).not.toBe(await fingerprint({}, 'one'));
});

test('a broken package.json is named', async () => {
  await expect(detect('{"scripts": ')).rejects.toThrow('package.json is not valid');
});

test.each([
  [{}, { 'yarn.lock': '# yarn lockfile v1' }, 'yarn install --frozen-lockfile'],
  [{}, { 'yarn.lock': '__metadata:\n  version: 8' }, 'yarn install --immutable'],
  [{}, { 'bun.lockb': '' }, 'bun install --frozen-lockfile'],
  [{ packageManager: 'npm@11.0.0' }, { 'yarn.lock': '', 'package-lock.json': '' }, 'npm ci --include=dev'],
  [{ packageManager: 'pnpm@10.0.0' }, {}, 'pnpm install --no-frozen-lockfile --no-lockfile'],
])('the package manager of %j with %j', async (manifest, files, command) => {
  expect((await detect({ dependencies: { a: '1' }, ...manifest }, files)).install.command).toBe(command);
});

test('a workspace is installed from its root, and checked package by package where the root has no script', async () => {
  const top = writeFiles(tempDir(), {
    'package.json': { scripts: { lint: 'l' } },
    'pnpm-workspace.yaml': "packages:\n  - 'apps/*'\n  - '!apps/apart'\n",
    'pnpm-lock.yaml': '',
    "apps/it's/package.json": { scripts: { test: 't', lint: 'l', postinstall: 'generate' } },
    'apps/web/package.json': { scripts: { typecheck: 't' } },
    'apps/apart/package.json': { scripts: { test: 't' } },
  });
  const at = (folder) => node.detect(join(top, folder), top);
  const commands = async (folder) => (await at(folder)).checks.map(({ command }) => command);
  expect(await commands('')).toEqual([
    'cd apps/web && pnpm run typecheck',
    'pnpm run lint',
    "cd './apps/it'\\''s' && pnpm run test",
  ]);
  expect(await commands('apps/apart')).toEqual(['npm run test']);

  const { install } = await at('apps/web');
  expect(install).toMatchObject({
    command: 'cd ../.. && pnpm install --frozen-lockfile',
    refresh: { command: expect.stringContaining('run postinstall'), generates: true },
  });
  writeFiles(top, { "apps/it's/package.json": { dependencies: { a: '1' } } });
  expect((await at('apps/web')).install.fingerprint).not.toBe(install.fingerprint);
});
