import { expect, test } from 'vitest';
import { expectUsable, openPage, sees } from '../support/browser.ts';
import { ADD, calculator, DOUBLE, testsOf, WORK, writingInTurn } from '../support/calculator.ts';
import { read } from '../support/sandbox.ts';
import { scriptedAgent } from '../support/scripted-agent.ts';
import { ownZeus } from '../support/zeus.ts';

test('a repository is checked from the dashboard, and its run shows the proof and what is left to a person', async () => {
  const agent = scriptedAgent({
    implementer: writingInTurn({ ...WORK, 'calc.js': `exports.unused = 1;\n${ADD}${DOUBLE}` }),
  });
  const zeus = await (await ownZeus(agent.env)).serve();
  const dir = calculator({
    'AGENTS.md': 'Run `npm test`, and then `npm publish`.\n',
    'milestone.md': '- [ ] Add double\n- [ ] Run `npm test`\n- [ ] Deploy to production\n',
    'test/old.test.js': testsOf({ 'long broken': 'c.double' }),
  });
  const page = await openPage();
  await page.goto(zeus.link);
  await page.getByRole('link', { name: 'Follow a plan' }).click();
  await page.getByLabel('Repository').fill(dir);
  await page.getByRole('button', { name: 'Read the plan' }).click();
  await page.getByRole('button', { name: 'Check this repository' }).click();

  const checks = page.getByRole('region', { name: 'Checks' });
  await sees(checks).toContainText(
    /Ready for a run.*npm test.*AGENTS\.md.*long broken.*npm publish.*It publishes or deploys/s,
  );
  await sees(page.getByRole('region', { name: 'Left for you' })).toContainText('Deploy to production');
  await expectUsable(page);
  await checks.getByRole('button', { name: 'Save in zeus.config.json' }).click();
  await sees(checks).toContainText('Saved in');
  expect(JSON.parse(read(dir, 'zeus.config.json'))).toEqual({ check: ['npm test'] });

  await page.getByRole('button', { name: /^Carry out/ }).click();
  await sees(page.getByText(/Failed before, passes now.*doubles/)).toBeVisible();
  await page.getByText('2 of 2 hunks undone in turn; no test noticed 1').click();
  await sees(page.getByText('+exports.unused = 1;')).toBeVisible();
  await sees(page.getByRole('region', { name: 'Left for you' })).toContainText('Deploy to production');
  await expectUsable(page);
});
