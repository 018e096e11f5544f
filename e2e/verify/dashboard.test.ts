import { expect, test } from 'vitest';
import { expectUsable, openPage, sees, visit } from '../support/browser.ts';
import { git, never, writeFiles } from '../support/sandbox.ts';
import { scriptedAgent } from '../support/scripted-agent.ts';
import { PRICE, shopWith, TAX, TAXED } from '../support/shop.ts';
import { ownZeus } from '../support/zeus.ts';

test('a change is verified, asked about, and fixed by hand in a task that is taken over', async () => {
  const dir = shopWith({ 'src/price.js': PRICE + TAX });
  const agent = scriptedAgent({
    planner: ({ verdict }) =>
      verdict({ answer: '**Here:** `src/price.js:2`, and [its test](test/price.test.js). <b>' }),
    implementer: ({ nth }) => (nth === 1 ? never() : undefined),
  });
  const [zeus, tab] = [await (await ownZeus(agent.env)).serve(), await openPage()];
  const button = (name) => tab.getByRole('button', { name, exact: true });
  await visit(tab, zeus, '/verify');
  await tab.getByLabel('Repository').fill(dir);
  await button('Use this repository').click();
  await sees(button('Verify')).toBeVisible();
  await button('Verify').click();
  await sees(tab.getByTestId('run-status')).toHaveText('Partial');
  await sees(tab.getByRole('listitem').filter({ hasText: 'The change has no test.' })).toBeVisible();
  await expectUsable(tab);

  await tab
    .locator('form', { has: button('Have it fixed') })
    .getByLabel('Agent')
    .selectOption('command');
  await button('Have it fixed').click();
  await expect.poll(() => agent.turns('implementer').length).toBe(1);
  await tab.getByRole('button', { name: 'Fix what the verification found' }).first().click();
  await button('Take over').click();
  const address = await tab.getByRole('link', { name: 'VS Code' }).getAttribute('href');
  await expectUsable(tab);
  writeFiles(decodeURIComponent(address.slice('vscode://file'.length)), TAXED);
  await button('Resume').click();
  await sees(tab.getByTestId('run-status')).toHaveText('Success');

  await visit(tab, zeus, '/ask');
  await tab.getByRole('textbox', { name: 'What do you want to know?' }).fill('Where is the tax?');
  await button('Ask').click();
  await sees(tab.getByRole('link', { name: 'its test' })).toBeVisible();
  await tab.getByRole('link', { name: 'src/price.js:2' }).click();
  await sees(tab.getByRole('dialog').locator('[aria-current]')).toHaveText(TAX);
  await expectUsable(tab);
  await button('Close').click();
  await tab.getByRole('textbox', { name: 'Follow up' }).fill('And the price?');
  await button('Only ask').click();
  await expect.poll(() => agent.turns('planner')[1]?.prompt).toMatch(/Where is the tax\?[\s\S]*And the price\?/);
});

test('a comment on verified files starts a change from those, which Apply brings in as uncommitted work', async () => {
  const dir = shopWith({ 'src/price.js': PRICE + TAX });
  const agent = scriptedAgent({ implementer: ({ write }) => write(TAXED) });
  const zeus = await (await ownZeus(agent.env)).serve();
  const { id } = await zeus.build({ kind: 'verify', dir });
  const { files } = (await zeus.api('GET', `/runs/${id}/changes`)).body;
  expect(files).toMatchObject([{ path: 'src/price.js', group: 'attention', marks: [{ line: 2, mark: 'unnoticed' }] }]);

  const next = (await zeus.api('POST', `/runs/${id}/follow-up`, { description: 'Test it', agent: 'command' })).body;
  expect(await zeus.settled(next.id)).toMatchObject({ kind: 'change', result: 'SUCCESS', canPush: false });
  expect(agent.turns().map(({ role }) => role)).toEqual(['implementer', 'reviewer']);
  await zeus.api('POST', `/runs/${next.id}/apply`);
  expect(
    git(dir, 'status', '--short')
      .split('\n')
      .map((line) => line.trim()),
  ).toEqual(['M src/price.js', '?? test/tax.test.js']);
});
