import { expect, test } from 'vitest';
import { expectUsable, openPage, sees, visit } from '../support/browser.ts';
import { calculator } from '../support/calculator.ts';
import { ASKED, MISTAKEN, RIGHT, rivals, WEAK } from '../support/contests.ts';
import { gitHub } from '../support/forges/github.ts';
import { teamOn } from '../support/forges/team.ts';
import { gate } from '../support/sandbox.ts';
import { scriptedAgent } from '../support/scripted-agent.ts';
import { ownZeus } from '../support/zeus.ts';

const page = (heading) => `<!doctype html><title>Shop</title><h1>${heading}</h1>`;

test('from the first screen, an issue with a pasted screenshot becomes a pull request, which is followed up and listed', async () => {
  const forge = await gitHub();
  const isSeen = gate();
  const agent = scriptedAgent({
    async implementer({ env, write, verdict }) {
      await isSeen.opened;
      const isNote = env.ZEUS_TASK_TITLE === 'Add a note';
      write(isNote ? { 'note.txt': 'A note' } : { 'index.html': page('Welcome'), 'about.html': page('Us') });
      verdict({ summary: 'The heading <b>had</b> a typo.' });
    },
  });
  const files = { 'index.html': page('Welcom'), 'package.json': { scripts: { test: 'node --test' } } };
  const { zeus, dir } = await teamOn(forge, files, agent.env);
  forge.openIssue('stranger', 'The heading has a typo', 'See the home page.');
  const tab = await openPage();
  const button = (name) => tab.getByRole('button', { name, exact: true });
  await visit(tab, zeus, '/');

  await tab.getByRole('link', { name: 'Change code' }).click();
  await tab.getByLabel('Repository').fill(dir);
  await button('Use this repository').click();
  await button('Make the change').click();
  await sees(tab.getByRole('main').getByRole('alert')).toHaveText('Say what to change, or choose an issue.');
  const box = tab.getByRole('textbox', { name: 'What should change?' });
  await box.fill('Add an about page too');
  await box.evaluate((element) => {
    const clipboardData = new DataTransfer();
    clipboardData.items.add(new File(['picture'], 'image.png', { type: 'image/png' }));
    element.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
  });
  await sees(button('Remove image.png')).toBeVisible();
  await tab.getByLabel('Or start from an open issue').selectOption({ label: '#1 The heading has a typo' });
  await tab.getByLabel('Push it and open a pull request').check();
  await tab.reload();
  await sees(tab.getByLabel('Or start from an open issue')).toHaveValue('1');
  await sees(tab.getByLabel('Push it and open a pull request')).toBeChecked();
  await expectUsable(tab);
  await button('Make the change').click();

  await sees(tab.getByRole('list', { name: 'Phases' }).getByRole('listitem')).toHaveText([
    /Preparing/,
    /Changing/,
    /Checking/,
    /Report/,
  ]);
  isSeen.open();
  await sees(tab.getByTestId('run-status')).toHaveText('Partial');
  expect(agent.turns('implementer')[0].prompt).toMatch(
    /See the home page[\s\S]*Add an about page too[\s\S]*1-image.png/,
  );
  await sees(tab.getByText('The heading <b>had</b> a typo.')).toBeVisible();
  await sees(tab.getByText('Parsing')).toHaveCount(0);
  const pictures = tab.getByRole('region', { name: 'Before and after' }).getByRole('img');
  expect(await pictures.evaluateAll((all) => all.map(({ alt }) => alt))).toEqual([
    'After: /about.html',
    'Before: /',
    'After: /',
  ]);
  const [, before, after] = await pictures.evaluateAll((all) =>
    Promise.all(all.map(async ({ src }) => (await fetch(src)).text())),
  );
  expect([before === after, before.slice(1, 4)]).toEqual([false, 'PNG']);
  await sees(tab.getByRole('link', { name: 'Pull request', exact: true })).toHaveAttribute(
    'href',
    `${forge.world.url}/team/calc/pull/2`,
  );
  await sees(tab.getByText('Not all of it was proved.')).toBeVisible();
  await expectUsable(tab);

  await tab.getByRole('textbox', { name: 'Follow up' }).fill('Add a note');
  await button('Follow up').click();
  await sees(tab.getByText('Follows up “#1 The heading has a typo”')).toBeVisible();
  await sees(tab.getByTestId('run-status')).toHaveText('Success');
  expect(forge.pulls()).toMatchObject([
    { body: expect.stringMatching(/Closes #1[\s\S]*\| Add a note \|[\s\S]*screenshots of/) },
  ]);

  await tab.getByRole('link', { name: 'Pull requests' }).click();
  const row = tab.getByRole('list', { name: 'Pull requests' }).getByRole('listitem');
  await sees(row).toContainText(/#2 The heading has a typo.*Waits for review/);
  await button('Leave it alone').click();
  await sees(row).toContainText('Left alone');
  await tab.getByText('not watched').click();
  const form = tab.locator('details[open]');
  await form.getByLabel('Label to watch').fill('zeus');
  await form.getByLabel('Agent').selectOption('command');
  await form.getByLabel('Review bots to answer').fill('reviewer[bot], other');
  await form.getByRole('button', { name: 'Save' }).click();
  await sees(tab.getByText('watching “zeus”')).toBeVisible();
  expect((await zeus.api('GET', '/repositories')).body.repositories[0].bots).toEqual(['reviewer[bot]', 'other']);
  forge.world.access.scopes = ['repo'];
  await button('Check the token').click();
  await sees(tab.getByRole('list', { name: 'What Zeus can do' })).toContainText(/Can’t.*lacks the scope workflow/);
  await expectUsable(tab);

  const first = (await zeus.api('GET', '/pulls')).body.pulls[0].runs[0];
  const runTab = await openPage();
  await visit(runTab, zeus, `/runs/${first}`);
  const question = new Promise((resolve) =>
    runTab.once('dialog', (dialog) => dialog.dismiss().then(() => resolve(dialog.message()))),
  );
  await runTab.getByRole('button', { name: 'Delete the run' }).click();
  expect(await question).toContain('/pull/2 stays open');

  await tab.setViewportSize({ width: 360, height: 740 });
  await tab.getByRole('button', { name: '한국어' }).click();
  await sees(tab.getByText('Zeus가 이 풀 리퀘스트에서 손을 뗐습니다.')).toBeVisible();
  await expectUsable(tab);
  // The repository is remembered in a tab that has chosen none.
  await tab.evaluate(() => sessionStorage.clear());
  await tab.goto(`${zeus.url}/change`);
  await sees(tab.getByRole('textbox').first()).toHaveAccessibleName('무엇을 바꿀까요?');
  await expectUsable(tab);

  // After the merge the branch is gone, and so is all that needs it.
  const needBranch = runTab.getByText(/^(Apply to the folder|Project as zip|Start a preview|Push the branch)$/);
  await sees(needBranch).toHaveCount(4);
  forge.merge(2);
  await sees(runTab.getByText('It has been merged.')).toBeVisible();
  await sees(needBranch).toHaveCount(0);
});

test('a contest is started from the form, shows its entries side by side, and another can be asked for', async () => {
  const zeus = await ownZeus(scriptedAgent(rivals(MISTAKEN, WEAK, RIGHT)).env);
  await zeus.serve();
  const tab = await openPage();
  const button = (name) => tab.getByRole('button', { name, exact: true });
  await visit(tab, zeus, '/');
  await tab.getByRole('link', { name: 'Change code' }).click();
  await tab.getByLabel('Repository').fill(calculator());
  await button('Use this repository').click();
  await tab.getByRole('textbox', { name: 'What should change?' }).fill(ASKED);
  await tab.getByText('Options: budget and more').click();
  await tab.getByRole('combobox', { name: 'Contest' }).selectOption('3');
  await button('Make the change').click();

  await sees(tab.getByTestId('run-status')).toHaveText('Success');
  await tab.getByRole('button', { name: new RegExp(`^${ASKED}`) }).click();
  await sees(tab.getByText('Entry 3 won.').last()).toBeVisible();
  await sees(
    tab
      .getByRole('table', { name: 'Contest' })
      .getByRole('row', { name: /rounds three down/ })
      .getByRole('cell'),
  ).toHaveText(['Fails', 'Fails', 'Its own']);
  await tab.getByText('The changes of entry 1').click();
  await sees(tab.getByText('Math.ceil').first()).toBeVisible();
  await expectUsable(tab);
  await button('Use entry 2').click();
  await sees(tab.getByRole('heading', { level: 1 })).toContainText('Use entry 2 for');
});
