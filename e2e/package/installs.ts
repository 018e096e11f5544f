import { symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished } from 'vitest';
import { BIN, cleanEnv, tempDir, writeFiles } from '../support/sandbox.ts';
import { Zeus } from '../support/zeus.ts';

export const timeout = 900_000;

export const NODES = [...new Set([Number.parseInt(process.versions.node, 10), 22, 24])];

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
export const installerEnv = () => {
  const kept = Object.entries(process.env).filter(([name]) =>
    /^(HOME|NODE_EXTRA_CA_CERTS|\w+_proxy|npm_config_(registry|cache|userconfig))$/i.test(name),
  );
  return { ...cleanEnv(Object.fromEntries(kept)), npm_config_offline: 'false', npm_config_prefer_offline: 'true' };
};
export const npm = (cwd, args) => execa('npm', args, { cwd, env: installerEnv(), extendEnv: false });

export async function expectMainJob(zeus) {
  const run = await zeus.build({ description: 'A place to keep things', agent: 'starter' });
  expect(run).toMatchObject({ result: 'SUCCESS', tests: { verdict: 'PASS', passed: 1 } });
  expect(await zeus.report(run.id)).toContain('Result: SUCCESS');
  const page = await (await fetch(zeus.url)).text();
  expect(page).toContain('What should Zeus build?');
  expect((await fetch(new URL(/\/_next\/static\/[^"]+\.css/.exec(page)[0], zeus.url))).status).toBe(200);
}

export async function serve(program, args, options) {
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

export async function installed(source) {
  const cwd = writeFiles(tempDir(), { 'package.json': { private: true } });
  await npm(cwd, ['install', source]);
  return cwd;
}

export async function expectInstallToWork(cwd, version) {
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
