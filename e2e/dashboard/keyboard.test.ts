// Each destructive button and form, by keyboard, in Korean and on a phone.

import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { createTranslator } from 'use-intl';
import { expect, test } from 'vitest';
import { messagesIn } from '../../components/i18n/messages.ts';
import { say, wordsOf } from '../../lib/core/messages/index.ts';
import { byKeyboard, expectUsable, openPage, sees, visit } from '../support/browser.ts';
import { doTask, TOOL, toolScript } from '../support/projects.ts';
import { receiver } from '../support/receiver.ts';
import { milestoneIn, planned, repository, writeNamed } from '../support/repositories.ts';
import { git, never, read, tempDir, writeFiles, zoneAtNoon } from '../support/sandbox.ts';
import { scriptedAgent } from '../support/scripted-agent.ts';
import { ownZeus, sharedServer } from '../support/zeus.ts';

const zeus = sharedServer();

const [locale, viewport] = ['ko', { width: 375, height: 700 }];
const t = createTranslator({ locale, messages: messagesIn(locale) });

async function open(path, server = zeus()) {
  const page = await openPage({ locale, viewport });
  await visit(page, server, path);
  const button = (key, values?) => page.getByRole('button', { name: t(key, values), exact: true });
  /** Presses a button that must ask first. */
  async function asking(locator, answer) {
    const asked = page.waitForEvent('dialog').then((dialog) => dialog[answer]().then(() => dialog.message()));
    await byKeyboard(locator);
    return asked;
  }
  return { page, button, asking };
}

test('a run shows its slow command and why tasks wait; skipping, cancelling and deleting ask first', async () => {
  const dir = repository({
    ...planned('- [ ] Write `a.txt`\n- [ ] Write `b.txt`\n- [ ] Write `c.txt`\n'),
    'zeus.config.json': { install: 'test ! -e a.txt || sleep 600', check: 'true' },
  });
  const agent = scriptedAgent({ implementer: (turn) => (turn.task === '1-1' ? writeNamed(turn) : never()) });
  const { id, branch } = await zeus().start({ ...milestoneIn(dir, agent), concurrency: 1 });
  const { page, button, asking } = await open(`/runs/${id}`);
  await sees(page.getByTestId('at-work')).toContainText(`${t('atWork.install')} · test ! -e a.txt || sleep 600 · 1-1`);
  expect((await zeus().cli(['status', id])).stdout).toContain('1-1: Installing: test');
  await byKeyboard(button('run.pause'));
  const card = page.locator('[data-task="1-3"]');
  await sees(card).toContainText(t('board.paused'));
  await sees(page.getByTestId('at-work')).toBeEmpty();

  await byKeyboard(card.getByRole('button'));
  expect(await asking(button('board.skip'), 'dismiss')).toBe(t('board.confirmSkip', { task: '1-3' }));
  await page.keyboard.press('Escape');
  expect(await asking(button('run.cancel'), 'dismiss')).toBe(t('run.confirmCancel'));
  expect(await zeus().run(id)).toMatchObject({ status: 'paused', tasks: [{}, {}, { status: 'pending' }] });
  await asking(button('run.cancel'), 'accept');
  await sees(page.getByTestId('run-status')).toHaveText(t('status.cancelled'));

  const there = join(tempDir(), 'moved');
  await zeus().settled(id);
  renameSync(dir, there);
  await page.reload();
  await sees(page.getByText(t('run.folderMissing', { dir }))).toBeVisible();
  await expectUsable(page);
  await byKeyboard(page.getByLabel(t('run.newPlace')), 'Home');
  await page.keyboard.insertText(there);
  await page.keyboard.press('Control+Enter');
  await sees(page.getByLabel(t('run.newPlace'))).toBeHidden();
  expect(await asking(button('afterwards.delete'), 'dismiss')).toBe(
    t('afterwards.confirmBranch', { dir: there, branch }),
  );
  expect(git(there, 'branch', '--list', branch)).toContain(branch);
  await asking(button('afterwards.delete'), 'accept');
  await page.waitForURL(`${zeus().url}/`);
  expect(git(there, 'branch', '--list', branch)).toBe('');
});

test('the webhook that is tested is the one typed, its secret stays, and a revoked browser is told so', async () => {
  const own = await (await ownZeus()).serve();
  const [saved, typed] = [await receiver(), await receiver()];
  const secret = async () => (await own.api('GET', '/settings')).body.webhook.secret;
  await own.api('POST', '/settings', { webhook: { url: saved.url } });
  const first = await secret();
  for (const webhook of [null, { url: saved.url }]) await own.api('POST', '/settings', { webhook });
  const { token } = (await own.api('POST', '/tokens', { name: 'night' })).body;
  const { id } = await own.start({ description: TOOL, ...scriptedAgent({ planner: never }).request });
  const guest = await open(`/runs/${id}`, { link: `${own.url}/?token=${token}` });
  await sees(guest.page.getByTestId('run-status')).toBeVisible();

  const { page, button, asking } = await open('/settings', own);
  const webhook = page.getByRole('region', { name: t('settings.webhook') });
  const address = webhook.getByLabel(t('settings.url'));
  await address.fill(typed.url);
  await byKeyboard(button('settings.test'));
  await sees(button('settings.tested')).toBeVisible();
  expect([saved.requests.length, typed.requests.length]).toEqual([0, 1]);
  await address.fill(`${typed.url}/other`);
  await sees(button('settings.tested')).toBeHidden();
  await address.press('Control+Enter');
  await sees(webhook.getByRole('status')).toHaveText(t('settings.saved'));
  await byKeyboard(webhook.getByText(t('settings.secret')));
  expect(await asking(button('settings.newSecret'), 'dismiss')).toBe(t('settings.confirmSecret'));
  expect(await secret()).toBe(first);
  await expectUsable(page);
  await asking(button('settings.newSecret'), 'accept');
  await expect.poll(secret).not.toBe(first);

  const revoke = button('tokens.revokeOf', { name: 'night' });
  expect(await asking(revoke, 'dismiss')).toBe(t('tokens.confirmRevoke', { name: 'night' }));
  expect((await own.api('GET', '/tokens')).body.tokens).toMatchObject([{ revokedAt: null }]);
  await asking(revoke, 'accept');
  await sees(guest.page.getByText(t('run.signedOut'))).toBeVisible();
});

test('spend is shown and capped, and at the cap the question takes no note and no single key', async () => {
  const own = await (await ownZeus()).serve();
  const implementer = (turn) => [doTask(turn), { stdout: 'ZEUS_USAGE {"inputTokens": 600, "costUsd": 1.25}\n' }][1];
  const request = {
    description: TOOL,
    review: false,
    ...scriptedAgent(toolScript({ a: {} }, { implementer })).request,
  };
  await own.api('POST', '/settings', { spending: { timeZone: zoneAtNoon() } });
  for (const _ of [1, 2]) await own.build(request);
  const { page } = await open('/spend', own);
  await sees(page.getByRole('table', { name: t('spend.agent') })).toContainText(/1,200.*2\.50/);
  await sees(page.getByRole('main')).toContainText('Codex');
  await byKeyboard(page.getByLabel(t('start.usd')).last(), '2');
  await page.keyboard.press('Control+Enter');
  await sees(page.getByRole('definition').first()).toContainText(/2\.50 \/ .*2\.00/);
  await expectUsable(page);

  const { id } = await own.build(request);
  await visit(page, own, `/runs/${id}`);
  const dialog = page.getByRole('dialog', { name: t('decision.kind.daily_cap') });
  await sees(dialog).toBeFocused();
  await sees(dialog.getByRole('textbox')).toHaveCount(0);
  await page.keyboard.press('1');
  await sees(dialog.getByRole('status')).toHaveText(t('decision.confirm'));
  await page.keyboard.press('Enter');
  await sees(page.getByRole('heading', { name: wordsOf(say.summary.byChecks, 'ko') })).toBeVisible();
  await sees(page.getByRole('log')).toContainText(t('activity.checks', { passed: 1, total: 1 }));
});

test('what is typed and unticked outlasts a change of page, and drafts are shown as documents', async () => {
  const agent = scriptedAgent({
    planner: ({ write }) =>
      write({ 'SPEC.md': '# Club\n\n**Dues** are paid.', 'plan.md': 'How.', 'survey.md': 'Known.' }),
  });
  const own = await (await ownZeus(agent.env)).serve();
  const dir = repository(
    planned('## Phase 1\n- [ ] Write `a.txt`\n- [ ] Write `b.txt`\n## Phase 2\n- [ ] Write `c.txt` (depends on 1-1)\n'),
  );
  const { page } = await open('/', own);
  const tabs = page.getByRole('navigation', { name: t('kind.label') }).getByRole('link');
  await sees(page.getByRole('radio').first()).toBeVisible();
  const heights = await Promise.all(
    (await tabs.all()).map((tab) =>
      tab.evaluate((link) => {
        const range = document.createRange();
        range.selectNodeContents(link);
        return range.getClientRects().length;
      }),
    ),
  );
  expect(heights).toEqual([1, 1, 1, 1, 1, 1, 1]);
  await page.getByLabel(t('start.title')).fill('a shop');

  await page.goto(`${own.url}/milestone?${new URLSearchParams({ repo: dir })}`);
  await byKeyboard(page.getByRole('checkbox', { name: 'Write a.txt' }), 'Space');
  await byKeyboard(page.getByRole('checkbox', { name: t('milestone.all') }), 'Space');
  writeFiles(dir, { 'milestone.md': read(dir, 'milestone.md').replace('Write `b', 'Now write `b') });
  await page.reload();
  await sees(page.getByText(t('milestone.neededLater', { tasks: '2-1' }))).toBeVisible();
  await byKeyboard(page.getByRole('checkbox', { name: /SPEC.md/ }), 'Space');
  await page.getByLabel(t('milestone.intent')).fill('Dues');
  await expectUsable(page);
  await page.keyboard.press('Control+Enter');
  const dialog = page.getByRole('dialog', { name: t('decision.kind.approve_drafts') });
  await sees(dialog.locator('strong')).toHaveText('Dues');
  await expectUsable(page);
  await page.keyboard.press('2');
  await sees(dialog.getByRole('alert')).toHaveText(t('decision.needsNote'));
  await sees(dialog.getByLabel(t('decision.note'))).toBeFocused();
  await page.keyboard.press('3');
  await page.keyboard.press('Control+Enter');
  await page.keyboard.press('3');
  await sees(dialog.getByRole('status')).toHaveText(t('decision.confirm'));

  await page.goto(`${own.url}/milestone?${new URLSearchParams({ repo: dir })}`);
  await sees(page.getByRole('link', { name: t('milestone.openUnfinished') })).toBeVisible();
  await byKeyboard(tabs.filter({ hasText: t('kind.build') }));
  await sees(page.getByLabel(t('start.title'))).toHaveValue('a shop');
});

test("the starter's plan offers only a removal, which names the scenarios that go too", async () => {
  const { id } = await zeus().build({
    description: 'a site with comments and tags',
    agent: 'starter',
    oversight: 'ask',
  });
  const { page, button } = await open(`/runs/${id}`);
  const dialog = page.getByRole('dialog');
  await byKeyboard(dialog.getByText('03-tags · Tags'));
  await sees(button('plan.editFile', { title: '03-tags · Tags' }).or(dialog.getByRole('textbox'))).toHaveCount(0);
  await byKeyboard(button('plan.removeFile', { title: '03-tags · Tags' }));
  await sees(button('plan.keep')).toBeFocused();
  await sees(dialog.getByRole('checkbox', { checked: true })).toHaveAccessibleName('QA-02 Tags');
  await expectUsable(page);
  // The task is removed elsewhere, while this edit of it is open.
  await zeus().api('POST', `/runs/${id}/plan`, { path: 'docs/zeus/sections/03-tags.md', text: null });
  await page.reload();
  await sees(dialog.getByText(t('plan.leftOver', { file: '03-tags.md' }))).toBeVisible();
  await sees(dialog.getByRole('listitem').getByRole('button').last()).toBeEnabled();
  await byKeyboard(button('plan.discard'));
  await byKeyboard(dialog.getByText('02-comments · Comments'));
  await byKeyboard(button('plan.removeFile', { title: '02-comments · Comments' }));
  await byKeyboard(button('plan.remove'));
  await sees(dialog.getByText(/0[23]-\w+ · /)).toHaveCount(0);
  await page.keyboard.press('2');
  await sees(dialog.getByRole('status')).toHaveText(t('decision.confirm'));
  await page.keyboard.press('Enter');
  await sees(page.getByTestId('run-status')).toHaveText(t('status.FAILED'));
});
