import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { byKeyboard, expectUsable, openPage, sees, visit } from '../support/browser.ts';
import { ACCESS, GREETING, GREETS, membersApp } from '../support/members-app.ts';
import { scriptedAgent } from '../support/scripted-agent.ts';
import { PRICE, shopWith, testing } from '../support/shop.ts';
import { ownZeus } from '../support/zeus.ts';

const TAX = `${PRICE}exports.tax = (n) => {
  if (n < 0) {
    throw new Error('negative');
  }
  exports.calls = 1;
  return n / 10;
};
`;
const FINDING = {
  severity: 'minor',
  file: 'src/price.js',
  line: 7,
  issue: 'The <b>rate</b> has no name.',
  fix: 'Name it.',
};

test('a change is reviewed by keyboard from its repository’s home, commented on, followed up and applied', async () => {
  const agent = scriptedAgent({
    implementer({ prompt, write }) {
      if (prompt.includes('Say why')) return write({ 'src/price.js': `// The law sets the rate.\n${TAX}` });
      write({
        'a.lock': 'locked\n',
        'src/price.js': TAX,
        'test/tax.test.js': testing('taxes', 'assert.equal(p.tax(10), 1)'),
      });
    },
    reviewer: ({ prompt, verdict }) => verdict({ findings: prompt.includes('Say why') ? [] : [FINDING] }),
  });
  const zeus = await ownZeus(agent.env);
  await zeus.serve();
  const dir = shopWith({});
  const tab = await openPage();
  const button = (name) => tab.getByRole('button', { name, exact: true });
  const file = (path) => tab.locator(`[data-file="${path}"]`);
  await visit(tab, zeus, '/repository');
  await tab.getByRole('textbox', { name: 'Repository' }).fill(dir);
  await button('Use this repository').click();
  await tab.getByRole('textbox', { name: 'What should change?' }).fill('Add the tax');
  await button('Make the change').click();
  await sees(tab.getByTestId('run-status')).toHaveText('Success');
  const id = tab.url().split('/').at(-1);

  await tab.getByRole('link', { name: dir.split('/').at(-1), exact: true }).click();
  await sees(tab.getByRole('region', { name: 'Ready to review' })).toContainText('Add the tax');
  await expectUsable(tab);
  await tab.getByRole('link', { name: /Add the tax/ }).click();

  // The page, the terminal and the report have one order and the same words.
  const { review, headline, branch } = await zeus.run(id);
  const words = [
    headline,
    ...review.sections.flatMap(({ title, items }) => [title, items[0].evidence ?? items[0].text.slice(0, 20)]),
  ];
  expect(review.sections.map(({ name }) => name)).toEqual(['claims', 'findings', 'notes']);
  await sees(file('src/price.js')).toBeVisible();
  const report = await zeus.report(id);
  for (const text of [await tab.getByRole('main').innerText(), (await zeus.cli(['status', id])).stdout, report]) {
    const places = words.map((one) => text.indexOf(one));
    expect([places.includes(-1), places], text).toEqual([false, places.toSorted((a, b) => a - b)]);
  }
  expect((await zeus.cli(['status'])).stdout).toContain(`${dir}  ${branch}`);

  expect(await tab.locator('[data-file]').evaluateAll((all) => all.map(({ dataset }) => dataset.file))).toEqual([
    'src/price.js',
    'test/tax.test.js',
    'a.lock',
  ]);
  await sees(file('a.lock')).not.toContainText('locked');
  await sees(button('Line 4: No test runs it')).toBeVisible();
  await sees(file('src/price.js').getByRole('row').filter({ hasText: 'n / 10' }).locator('+ tr')).toContainText(
    FINDING.issue,
  );

  await byKeyboard(button('src/price.js:7').first());
  await sees(tab.getByRole('button', { name: /^Line 7: A test notices/ })).toBeFocused();
  await sees(file('src/price.js')).toContainText(
    /assert.equal\(p.tax\(10\), 1\).*With the change, it passes.*Without the change, it fails.*actual: 0/s,
  );
  await byKeyboard(tab.getByRole('textbox', { name: 'Comment on line 7 of src/price.js' }), 'Home');
  await tab.keyboard.type('Say why, for the record');
  await tab.keyboard.press('Escape');
  await tab.keyboard.press('ArrowUp');
  await sees(tab.getByRole('button', { name: /^Line 6:/ })).toBeFocused();
  await expectUsable(tab);
  for (const key of ['r', 'j', 'r', 'j', 'Enter']) await tab.keyboard.press(key);
  await sees(file('a.lock')).toContainText('locked');
  await sees(tab.getByText('2 of 3 files read')).toBeVisible();

  // A comment outlasts its tab.
  await tab.evaluate(() => sessionStorage.clear());
  await tab.reload();
  await button('Send 1 comment').click();
  await sees(tab.getByText('Follows up “Add the tax”')).toBeVisible();
  await sees(tab.getByText('1 of 3 files read')).toBeVisible();
  expect(agent.turns('implementer')[1].prompt).toContain('Say why, for the record\n↳ src/price.js:7 `return n / 10;`');
  await sees(button('Line 5: No test runs it')).toBeVisible();
  await tab.getByLabel('Show only what is new').check();
  await sees(tab.locator('[data-file]')).toHaveText([/src\/price.js\+1−0/]);

  await sees(button('Apply to the folder')).toHaveClass(/bg-accent/);
  await button('Apply to the folder').click();
  await sees(tab.getByRole('status').filter({ hasText: 'Applied' })).toContainText(
    /Your branch main is now at \w{8}.*Changed files \(3\): a.lock; src\/price.js; test\/tax.test.js/,
  );
  await tab.setViewportSize({ width: 360, height: 740 });
  await button('한국어').click();
  await sees(tab.getByText('파일 1개 중 0개 읽음')).toBeVisible();
  await expectUsable(tab);
});

test('the page shows a scenario before and after, the preview is seeded and names the login, and the user saves both', async () => {
  const agent = scriptedAgent({
    implementer({ write, verdict }) {
      write({ 'home.html': GREETING });
      verdict({ ...ACCESS, scenarios: [GREETS] });
    },
  });
  const zeus = await ownZeus(agent.env);
  await zeus.serve();
  const dir = membersApp();
  const { id, result, headline } = await zeus.build({ kind: 'change', dir, description: 'Greet members' });
  expect([result, headline]).toEqual(['SUCCESS', expect.stringContaining('in a browser only with this change')]);
  const tab = await openPage();
  await visit(tab, zeus, `/runs/${id}`);

  const pictures = tab.getByRole('region', { name: 'Before and after' }).getByRole('img');
  const shown = () => pictures.evaluateAll((all) => all.map(({ naturalWidth }) => naturalWidth));
  await expect.poll(shown).toEqual([1280, 1280]);
  await tab.getByRole('button', { name: 'Play the recording' }).click();
  await expect.poll(shown).toEqual([960, 960]);

  await tab.getByRole('button', { name: 'Start a preview' }).click();
  await sees(tab.getByText('Sign in with').locator('..')).toContainText('Password sesame');
  const address = await tab.getByRole('link', { name: 'Open the app' }).getAttribute('href');
  expect(address).toMatch(/^http:\/\/localhost:\d+\/login$/);
  expect((await fetch(`${address}?password=sesame`, { redirect: 'manual' })).status).toBe(302);

  await tab.getByText('Keep that for later runs?').click();
  await expectUsable(tab);
  await tab.getByRole('button', { name: 'Save in zeus.config.json' }).click();
  await sees(tab.getByText('Saved in')).toBeVisible();
  expect((await zeus.cli(['save-sign-in', id])).stdout).toBe(`Saved in ${join(dir, 'zeus.config.json')}`);
  expect(JSON.parse(readFileSync(join(dir, 'zeus.config.json'), 'utf8'))).toEqual({
    check: 'node --test',
    start: 'node server.js',
    ...ACCESS,
  });
});
