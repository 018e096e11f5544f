import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { PACKAGE_ROOT } from '../../lib/machine/installation.ts';
import { cleanEnv, git, tempDir, writeFiles } from '../support/sandbox.ts';
import { Zeus } from '../support/zeus.ts';

const timeout = 900_000;

/** Installing needs this machine's npm settings. Running Zeus then gets the clean environment. */
const installerEnv = () => {
  const kept = Object.entries(process.env).filter(([name]) =>
    /^(HOME|NODE_EXTRA_CA_CERTS|\w+_proxy|npm_config_(registry|cache|userconfig))$/i.test(name),
  );
  return { ...cleanEnv(Object.fromEntries(kept)), npm_config_offline: 'false', npm_config_prefer_offline: 'true' };
};
const npm = (cwd, ...args) => execa('npm', args, { cwd, env: installerEnv(), extendEnv: false });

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

async function expectInstallToWork(source) {
  const cwd = writeFiles(tempDir(), { 'package.json': { private: true } });
  await npm(cwd, 'install', source);
  const bin = join(cwd, 'node_modules/.bin/zeus');
  const zeus = await serve(bin, ['serve', '--port', '0'], { cwd, env: cleanEnv() });
  await expectMainJob(zeus);
  const { stdout } = await execa(bin, ['status', '--json'], {
    env: cleanEnv({ ZEUS_HOME: zeus.home }),
    extendEnv: false,
  });
  expect(JSON.parse(stdout).runs).toHaveLength(1);
  const script =
    "import { calculateBackoffDelay } from 'zeus-orchestrator/continuation'; console.log(String(calculateBackoffDelay('rate_limit', 2)))";
  expect((await execa('node', ['--input-type=module', '-e', script], { cwd })).stdout).toBe('120000');
  return cwd;
}

test('the tarball from npm pack runs the main job in another folder, without the prisma command', {
  timeout,
}, async () => {
  const folder = tempDir();
  const { stdout } = await npm(PACKAGE_ROOT, 'pack', '--pack-destination', folder);
  const cwd = await expectInstallToWork(join(folder, stdout.trim().split('\n').at(-1)));
  expect(existsSync(join(cwd, 'node_modules/prisma'))).toBe(false);
});

test('an install from the git repository runs the main job', { timeout }, async () => {
  await expectInstallToWork(`git+file://${PACKAGE_ROOT}`);
});

test('npm start in a fresh clone installs, builds and serves', { timeout }, async () => {
  const cwd = tempDir();
  git(cwd, 'clone', PACKAGE_ROOT, '.');
  await expectMainJob(await serve('npm', ['start', '--', '--port', '0'], { cwd, env: installerEnv() }));
  expect(git(cwd, 'status', '--porcelain')).toBe('');
});
