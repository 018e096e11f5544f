// A developer's machine at a company: everything outside is behind a proxy, and the registry asks for a token.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { pageTest, SITE, SITE_FILES, siteScript, specOf } from '../support/projects.ts';
import { proxyTo } from '../support/proxy.ts';
import { receiver } from '../support/receiver.ts';
import { registry } from '../support/registry.ts';
import { tempDir, writeFiles } from '../support/sandbox.ts';
import { scriptedAgent } from '../support/scripted-agent.ts';
import { ownZeus } from '../support/zeus.ts';

const PLAYWRIGHT = ['@playwright/test', 'playwright', 'playwright-core'];
const TOKEN = 'a-private-token';

test('an app with an older Playwright of its own, from a private registry, is built and tested behind a proxy', async () => {
  const packages = PLAYWRIGHT.map((name) => join(import.meta.dirname, 'programs/node_modules', name));
  const hooks = await receiver();
  const proxy = await proxyTo({ 'npm.invalid': await registry(packages, TOKEN), 'hooks.invalid': hooks.url });
  const HOME = writeFiles(tempDir(), {
    '.npmrc': `registry=http://npm.invalid/\n//npm.invalid/:_authToken=\${NPM_TOKEN}\naudit=false\n`,
  });
  const zeus = await (await ownZeus({ ...proxy.env, HOME, NPM_TOKEN: TOKEN, npm_config_offline: 'false' })).serve();
  await zeus.api('POST', '/settings', { webhook: { url: 'http://hooks.invalid/' } });
  const { scripts, ...manifest } = SITE_FILES['package.json'];
  const files = {
    ...SITE_FILES,
    'home.txt': 'Hello',
    '.gitignore': 'test-results\n',
    'package.json': {
      ...manifest,
      scripts: { ...scripts, test: 'playwright test' },
      devDependencies: { '@playwright/test': '1.49.1' },
    },
    'playwright.config.js': "export default { testDir: 'tests', reporter: 'list' };",
    'tests/own.spec.js': `import { expect, test } from '@playwright/test';
test('is its own', () => expect(test.info().config.version).toBe('1.49.1'));`,
  };
  const byRequest = `test('QA-01 answers', async ({ request }) => expect(await (await request.get('/home')).text()).toContain('Hello'));`;
  const agent = scriptedAgent(
    siteScript({
      implementer: ({ write }) => write(files),
      tester: ({ write }) => write(specOf([pageTest('QA-01 greets', 'home', 'Hello'), byRequest])),
    }),
  );
  const run = await zeus.build({ description: SITE, dir: join(tempDir(), '내 앱'), ...agent.request });

  expect(run, await zeus.report(run.id)).toMatchObject({ result: 'SUCCESS', tests: { verdict: 'PASS', passed: 1 } });
  const checks = (await zeus.events(run.id)).filter(({ type }) => type === 'check');
  expect(checks).toContainEqual(expect.objectContaining({ command: 'npm run test', ok: true }));
  await expect.poll(() => hooks.requests.length).toBeGreaterThan(0);
  expect(proxy.asked).not.toContain('127.0.0.1');
});
