// One folder gets Zeus from git and then from a tarball, so that its dependencies are installed once. The tests depend
// on their order.

import { existsSync, rmSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { PACKAGE_ROOT } from '../../lib/system/machine/installation.ts';
import { machineEnv } from '../support/clean-process.ts';
import { follow } from '../support/manual.ts';
import { SITE, siteScript } from '../support/projects.ts';
import { BIN, cleanEnv, tempDir, writeFiles } from '../support/sandbox.ts';
import { scriptedAgent } from '../support/scripted-agent.ts';
import { Zeus } from '../support/zeus.ts';

const SLOW = { timeout: 900_000 };
const cwd = writeFiles(tempDir(), { 'package.json': { private: true } });
const program = join(cwd, 'node_modules/.bin/zeus');

/** Installing needs this machine's npm settings. Running Zeus then gets the clean environment. */
function npm(folder, args) {
  const kept = Object.entries(machineEnv).filter(([name]) =>
    /^(HOME|NODE_EXTRA_CA_CERTS|\w+_proxy|npm_config_(registry|cache|userconfig))$/i.test(name),
  );
  const settings = { npm_config_offline: 'false', npm_config_prefer_offline: 'true', npm_config_audit: 'false' };
  return execa('npm', args, {
    cwd: folder,
    env: cleanEnv({ ...Object.fromEntries(kept), ...settings }),
    extendEnv: false,
  });
}

/** The installed Zeus, with this version's node and npm first on its PATH. */
async function zeusOn(version?) {
  const bin = tempDir();
  symlinkSync(program, join(bin, 'zeus'));
  for (const name of version ? ['node', 'npm', 'npx'] : [])
    symlinkSync(join(import.meta.dirname, `node_modules/node-${version}/bin`, name), join(bin, name));
  const zeus = Object.assign(new Zeus(), { node: ['node'], program });
  zeus.env = cleanEnv({ PATH: [bin, BIN].join(delimiter), ZEUS_HOME: zeus.home });
  onTestFinished(() => zeus.stop());
  const node = (...args) => execa('node', args, { cwd, env: zeus.env, extendEnv: false });

  expect((await node('--version')).stdout).toMatch(version ? `v${version}.` : process.version);
  const script =
    "import { calculateBackoffDelay } from 'zeus-orchestrator/continuation'; console.log(String(calculateBackoffDelay('rate_limit', 2)))";
  expect((await node('--input-type=module', '-e', script)).stdout).toBe('120000');
  return zeus.serve();
}

async function expectOneSuccess(zeus) {
  const { runs } = JSON.parse((await zeus.cli(['status', '--json'])).stdout);
  expect(runs).toMatchObject([{ result: 'SUCCESS', tests: { verdict: 'PASS', by: 'browser' } }]);
  expect(await zeus.report(runs[0].id)).toContain('Result: SUCCESS');
  const page = await (await fetch(zeus.url)).text();
  const loaded = (kind) => fetch(new URL(page.match(`/assets/[^"]+\\.${kind}`)[0], zeus.url));
  expect(await (await loaded('js')).text()).toContain('What should Zeus build?');
  expect((await loaded('css')).status).toBe(200);
}

async function expectSiteBuilt(zeus) {
  const run = await zeus.build({ description: SITE, ...scriptedAgent(siteScript()).request });
  expect(run.tests.passed).toBe(1);
  await expectOneSuccess(zeus);
}

test('an install from the git repository builds a site', SLOW, async () => {
  await npm(cwd, ['install', `git+file://${PACKAGE_ROOT}`]);
  await expectSiteBuilt(await zeusOn());
});

test('the tarball builds a site on Node 22, without the prisma command', SLOW, async () => {
  const folder = tempDir();
  const { stdout } = await npm(PACKAGE_ROOT, ['pack', '--pack-destination', folder]);
  rmSync(join(cwd, 'node_modules/zeus-orchestrator'), { recursive: true, force: true });
  await npm(cwd, ['install', join(folder, stdout.trim().split('\n').at(-1))]);

  expect(existsSync(join(cwd, 'node_modules/prisma'))).toBe(false);
  await expectSiteBuilt(await zeusOn(22));
});

test("with that tarball on Node 24, the manual's first app is built and shows its report", SLOW, async () => {
  const zeus = await zeusOn(24);
  expect(await follow('docs/first-app.md', tempDir(), zeus.env)).toContain('Result: SUCCESS');
  await expectOneSuccess(zeus);
});
