import { existsSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { execa } from 'execa';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { PACKAGE_ROOT } from '../../lib/system/machine/installation.ts';
import { BIN, cleanEnv, git, tempDir, writeFiles } from '../support/sandbox.ts';
import { Zeus } from '../support/zeus.ts';

const timeout = 900_000;

const NODES = [...new Set([Number.parseInt(process.versions.node, 10), 22, 24])];

/** The PATH on which this version's node and npm come first. */
function pathOf(version) {
  if (version === NODES[0]) return { PATH: BIN };
  const folder = tempDir();
  for (const name of ['node', 'npm', 'npx']) {
    symlinkSync(join(import.meta.dirname, `node_modules/node-${version}/bin`, name), join(folder, name));
  }
  return { PATH: [folder, BIN].join(delimiter) };
}

/** Installing needs this machine's npm settings. Running Zeus then gets the clean environment. */
const installerEnv = () => {
  const kept = Object.entries(process.env).filter(([name]) =>
    /^(HOME|NODE_EXTRA_CA_CERTS|\w+_proxy|npm_config_(registry|cache|userconfig))$/i.test(name),
  );
  return { ...cleanEnv(Object.fromEntries(kept)), npm_config_offline: 'false', npm_config_prefer_offline: 'true' };
};
const npm = (cwd, args, path = {}) =>
  execa('npm', args, { cwd, env: { ...installerEnv(), ...path }, extendEnv: false });

async function expectMainJob(zeus) {
  const run = await zeus.build({ description: 'A place to keep things', agent: 'starter' });
  expect(run).toMatchObject({ result: 'SUCCESS', tests: { verdict: 'PASS', passed: 1 } });
  expect(await zeus.report(run.id)).toContain('Result: SUCCESS');
  const page = await (await fetch(zeus.url)).text();
  expect(page).toContain('What should Zeus build?');
  expect((await fetch(new URL(/\/_next\/static\/[^"]+\.css/.exec(page)[0], zeus.url))).status).toBe(200);
}

async function serve(program, args, options) {
  const zeus = new Zeus();
  const server = execa(program, args, {
    ...options,
    env: { ...options.env, ZEUS_HOME: zeus.home },
    extendEnv: false,
    reject: false,
  });
  onTestFinished(() => server.kill() && server);
  await zeus.attach(server);
  return zeus;
}

async function installed(source, version) {
  const cwd = writeFiles(tempDir(), { 'package.json': { private: true } });
  await npm(cwd, ['install', source], pathOf(version));
  return cwd;
}

async function expectInstallToWork(cwd, version) {
  const options = { cwd, env: cleanEnv(pathOf(version)), extendEnv: false };
  expect((await execa('node', ['--version'], options)).stdout).toMatch(`v${version}.`);
  const bin = join(cwd, 'node_modules/.bin/zeus');
  const zeus = await serve(bin, ['serve', '--port', '0'], options);
  await expectMainJob(zeus);
  const { stdout } = await execa(bin, ['status', '--json'], {
    ...options,
    env: { ...options.env, ZEUS_HOME: zeus.home },
  });
  expect(JSON.parse(stdout).runs).toHaveLength(1);
  const script =
    "import { calculateBackoffDelay } from 'zeus-orchestrator/continuation'; console.log(String(calculateBackoffDelay('rate_limit', 2)))";
  expect((await execa('node', ['--input-type=module', '-e', script], options)).stdout).toBe('120000');
}

describe('the tarball from npm pack', () => {
  let tarball = '';
  beforeAll(async () => {
    const folder = tempDir();
    const { stdout } = await npm(PACKAGE_ROOT, ['pack', '--pack-destination', folder]);
    tarball = join(folder, stdout.trim().split('\n').at(-1));
  }, timeout);

  test.for(NODES)('runs the main job on Node %i, without the prisma command', { timeout }, async (version) => {
    const cwd = await installed(tarball, version);
    await expectInstallToWork(cwd, version);
    expect(existsSync(join(cwd, 'node_modules/prisma'))).toBe(false);
  });
});

// This install builds Zeus, which takes minutes. So it is made once, as by a user who changes Node afterwards.
describe('an install from the git repository', () => {
  let cwd = '';
  beforeAll(async () => {
    cwd = await installed(`git+file://${PACKAGE_ROOT}`, NODES[0]);
  }, timeout);

  test.for(NODES)('runs the main job on Node %i', { timeout }, (version) => expectInstallToWork(cwd, version));
});

test('npm start in a fresh clone installs, builds and serves', { timeout }, async () => {
  const cwd = tempDir();
  git(cwd, 'clone', PACKAGE_ROOT, '.');
  await expectMainJob(await serve('npm', ['start', '--', '--port', '0'], { cwd, env: installerEnv() }));
  expect(git(cwd, 'status', '--porcelain')).toBe('');
});
