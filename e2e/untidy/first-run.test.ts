import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { PACKAGE_ROOT } from '../../lib/system/machine/installation.ts';
import { expectUsable, openPage, sees } from '../support/browser.ts';
import { read } from '../support/sandbox.ts';
import { DESCRIPTION } from '../support/untidy/shop.js';
import { untidyAgent } from '../support/untidy-agent.ts';
import { Zeus } from '../support/zeus.ts';

test("the README's first command takes the untidy agent from a trial and a description to a report of SUCCESS", {
  timeout: 600_000,
}, async () => {
  const [, command] = /```sh\n([^#\n]*)/.exec(read(PACKAGE_ROOT, 'README.md'));
  const agent = untidyAgent(100);
  const zeus = await Zeus.create(agent.env);
  const server = execa('sh', ['-c', `exec ${command} -- --port 0`], {
    cwd: PACKAGE_ROOT,
    env: zeus.env,
    extendEnv: false,
    reject: false,
  });
  onTestFinished(() => server.kill() && server);
  await zeus.attach(server);
  const page = await openPage();
  await page.goto(zeus.link);

  await page.getByRole('button', { name: 'Try this agent' }).click();
  for (const step of ['Answered', 'Edited a file', 'Ran a command', 'Gave a verdict'])
    await sees(page.getByText(step, { exact: true })).toBeVisible();
  await expectUsable(page);

  await page.getByLabel('What should Zeus build?').fill(DESCRIPTION);
  await page.getByRole('button', { name: 'Start' }).click();
  const [download] = await Promise.all([
    page.waitForEvent('download', { timeout: 500_000 }),
    page.getByRole('link', { name: 'Download report' }).click({ timeout: 500_000 }),
  ]);
  expect(read(await download.path())).toMatch(/Result: SUCCESS[\s\S]*Tasks done: 4 of 4[\s\S]*PASS, 3 of 3/);
  expect(new Set(agent.habits()).size).toBeGreaterThan(4);
});
