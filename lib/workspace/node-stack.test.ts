import { expect, test } from 'vitest';
import { tempDir, writeFiles } from '../../e2e/support/sandbox.ts';
import { detectNodeStack } from './node-stack.ts';

const detect = (manifest, files = {}) => detectNodeStack(writeFiles(tempDir(), { 'package.json': manifest, ...files }));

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
  expect(await detect(manifest, { 'server.js': '' })).toEqual({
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
