import { createHmac } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { expectUsable, openPage, sees, visit } from '../support/browser.ts';
import { TOOL, TOOL_FILES, toolScript } from '../support/projects.ts';
import { receiver } from '../support/receiver.ts';
import { tempDir } from '../support/sandbox.ts';
import { scriptedAgent } from '../support/scripted-agent.ts';
import { ownZeus } from '../support/zeus.ts';

const PHONE = { width: 375, height: 700 };

test('saved settings and corrected chips reach a run, and a signed webhook and the browser tell of it', async () => {
  const agent = scriptedAgent(toolScript({ a: {} }));
  const zeus = await (await ownZeus({ ZEUS_AGENT_COMMAND: agent.request.agentCommand })).serve();
  // The first notice is turned away once.
  const hook = await receiver(() => [hook.requests.length === 2 ? 503 : 200]);
  const page = await openPage({ permissions: ['notifications'] });
  await page.addInitScript(() => {
    window.notified = [];
    window.Notification = new Proxy(Notification, {
      construct: (real, args) => [window.notified.push(args[0]), new real(...args)][1],
    });
  });
  await visit(page, zeus, '/settings');

  const [agents, webhook] = ['Agents for new runs', 'Webhook'].map((name) => page.getByRole('region', { name }));
  await agents.getByLabel('Default agent').selectOption('command');
  await agents.getByLabel('Tasks at once').fill('2');
  await agents.getByLabel('Reviewer: model').fill('no good');
  await agents.getByRole('button', { name: 'Save' }).click();
  await sees(agents.getByRole('alert')).toContainText("A model's name has only");
  await agents.getByLabel('Reviewer: model').fill('opus');
  await agents.getByRole('button', { name: 'Save' }).click();
  await sees(agents.getByRole('status')).toHaveText('Saved');
  await page.getByLabel('Notify me').click();
  await sees(page.getByLabel('Notify me')).toBeChecked();
  await webhook.getByLabel('Address').fill(hook.url);
  await webhook.getByRole('button', { name: 'Save' }).click();
  await webhook.getByRole('button', { name: 'Send a test' }).click();
  await sees(webhook.getByRole('button', { name: 'Test delivered' })).toBeVisible();
  await expectUsable(page);
  const saved = (await zeus.api('GET', '/settings')).body;
  expect(saved.defaults).toEqual({ agent: 'command', concurrency: 2, roles: { reviewer: { model: 'opus' } } });

  await page.getByRole('link', { name: 'Zeus' }).click();
  await sees(page.getByRole('radio', { name: /Your own command/ })).toBeChecked();
  await page.getByRole('button', { name: 'A blog with comments and tags' }).click();
  const chips = page.getByRole('group', { name: 'How it is understood' });
  await sees(chips.getByLabel('Industry')).toHaveValue('blog');
  await chips.getByRole('button', { name: 'Remove tags' }).click();
  await chips.getByLabel('Frontend').selectOption('Vue');
  await chips.getByLabel('Add a feature').fill('polls');
  await page.keyboard.press('Enter');
  await page.getByText('Options').click();
  await page.getByLabel('Tokens').fill('5000');
  await page.getByLabel('Ask me before deciding').check();
  await expectUsable(page);
  await page.getByRole('button', { name: 'Start', exact: true }).click();

  await expect.poll(() => page.evaluate('notified')).toEqual(['Carry out this plan of 1 task(s)?']);
  const [run] = (await zeus.api('GET', '/runs')).body.runs;
  expect(run).toMatchObject({ agent: 'command', budget: { tokens: 5000 }, parse: { techStack: { frontend: 'Vue' } } });
  expect(run.parse.features).toEqual(['comments', 'posts', 'categories', 'search', 'polls']);
  expect(agent.turns('planner')[0].prompt).toMatch(/The user then settled .* stack Vue; features comments, .*polls/);
  await expect.poll(() => hook.requests).toHaveLength(3);
  await page.getByRole('button', { name: 'Stop and write the report' }).click();
  await expect.poll(() => page.evaluate('notified')).toEqual([expect.any(String), 'A run has ended: Failed']);

  await expect
    .poll(() => hook.requests.map(({ body }) => JSON.parse(body)))
    .toMatchObject([
      { type: 'test' },
      { type: 'run.needs_you', decision: run.decisions[0].id, url: `${zeus.url}/runs/${run.id}` },
      { type: 'run.needs_you' },
      { type: 'run.ended', run: { id: run.id, result: 'FAILED' } },
    ]);
  expect(new Set(hook.requests.map(({ headers }) => headers['webhook-id'])).size).toBe(3);
  for (const { headers, body } of hook.requests) {
    const hmac = createHmac('sha256', Buffer.from(saved.webhook.secret.slice(6), 'base64'));
    const signed = `${headers['webhook-id']}.${headers['webhook-timestamp']}.${body}`;
    expect(headers['webhook-signature']).toBe(`v1,${hmac.update(signed).digest('base64')}`);
  }

  // What has been delivered in the end is no failure, and what has not is shown.
  const failure = async () => (await zeus.api('GET', '/settings')).body.webhookFailure;
  await expect.poll(failure).toBeUndefined();
  await zeus.api('POST', '/settings', { webhook: { url: (await receiver(() => [500])).url } });
  await zeus.start({ description: TOOL, oversight: 'ask' });
  await expect.poll(failure).toBeDefined();
  await visit(page, zeus, '/settings');
  await sees(webhook.getByText(/was not delivered.*500.*tries again/)).toBeVisible();
});

test('on a phone, in Korean: hostile text stays text in pages, reports, the terminal and Slack', async () => {
  const marker = join(tempDir(), 'ran');
  const words = `<script>throw 1</script><img src=x onerror="throw 2"> | \`touch ${marker}\` $(touch ${marker}) <!channel> [x](javascript:1)`;
  const hostile = `\u001b]0;title\u0007\u001b[2J${words}`;
  const implementer = ({ write }) =>
    [write({ ...TOOL_FILES, 'a.txt': `BROKEN ${hostile}` }), { stdout: `${hostile}\n` }][1];
  const agent = scriptedAgent(
    toolScript({ a: { title: hostile, body: `${hostile}\n\n![x](http://127.0.0.2/x.png)` } }, { implementer }),
  );
  const zeus = await (await ownZeus()).serve();
  const hook = await receiver();
  await zeus.api('POST', '/settings', { webhook: { url: hook.url, format: 'slack', language: 'ko' } });
  const { id } = await zeus.build({
    description: `${TOOL} ${hostile}`,
    oversight: 'ask',
    review: false,
    ...agent.request,
  });
  const page = await openPage({ locale: 'ko-KR', viewport: PHONE, hasTouch: true });
  const dialog = page.getByRole('dialog');
  async function expectHarmless(place) {
    await sees(place).toContainText('<script>throw 1</script>');
    expect(await page.locator('body').innerText()).not.toMatch(/[^\P{Cc}\n\t]|(?<!\\e|␛)(\]0;|\[2J)/u);
    await sees(page.locator('main :is(script, img, a[href^="javascript"])')).toHaveCount(0);
    await expectUsable(page);
  }

  await visit(page, zeus, '/inbox');
  await expectHarmless(page.getByRole('main'));
  await page.getByRole('button', { name: '답하기' }).tap();
  await dialog.getByText(/^a · /).tap();
  await expectHarmless(dialog.locator('.prose').last());
  await dialog.getByRole('button', { name: /진행$/ }).tap();
  await sees(page.getByText('a 작업이 계속 실패합니다')).toBeVisible();
  await page.getByRole('link', { name: /a CLI tool/ }).tap();
  await sees(dialog).toContainText('작업 결과에서 "make test" 검사가 실패했습니다.');
  await expectHarmless(dialog);
  await dialog.getByRole('button', { name: '작업 건너뛰기' }).tap();
  await sees(page.getByText('a 작업이 완료되지 않았습니다.')).toBeVisible();
  await expectHarmless(page.getByRole('heading', { level: 1 }));
  await page.locator('[data-task="a"]').getByRole('button').tap();
  await dialog.getByLabel('로그 검색').fill('script');
  await expectHarmless(dialog.getByRole('log'));
  await dialog.getByRole('tab', { name: '변경 내용' }).tap();
  await expectHarmless(dialog.getByRole('tabpanel'));

  const html = await zeus.api('GET', `/runs/${id}/report.html?language=ko`);
  expect([html.headers.get('content-security-policy'), html.headers.get('content-disposition')]).toEqual([
    'sandbox',
    expect.stringContaining('attachment'),
  ]);
  await page.goto('about:blank');
  await page.setContent(html.body);
  await expectHarmless(page.getByRole('row', { name: /^a </ }).getByRole('cell').nth(1));
  for (const command of ['status', 'logs']) {
    const { stdout } = await zeus.cli([command, id]);
    expect([stdout.includes('<script>'), /[^\P{Cc}\n\t]/u.test(stdout)]).toEqual([true, false]);
  }
  await expect.poll(() => hook.requests).toHaveLength(3);
  const texts = hook.requests.map(({ body }) => JSON.parse(body).text).join('\n');
  expect(texts).toMatch(/실행이 끝났습니다: 실패\na CLI tool .*&lt;script&gt;/);
  expect(texts).not.toMatch(/[<>]|[^\P{Cc}\n]/u);
  expect(existsSync(marker)).toBe(false);
});

test('runs are searched, filtered and paged; the theme is kept; a lost connection is shown and heals', async () => {
  const zeus = await (await ownZeus()).serve();
  for (let number = 1; number <= 22; number += 1) {
    const description = number === 1 ? '100% 쇼핑몰 Tool' : `a CLI tool, number ${number}`;
    const { id } = await zeus.start({ description, agent: 'starter' });
    await zeus.api('POST', `/runs/${id}/${number === 2 ? 'pause' : 'cancel'}`);
  }
  const page = await openPage();
  const [rows, search] = [page.getByRole('list', { name: 'Runs' }).getByRole('link'), page.getByRole('searchbox')];
  await visit(page, zeus, '/runs');

  await sees(rows).toHaveCount(20);
  await expectUsable(page);
  await page.getByRole('button', { name: 'Older' }).click();
  await sees(rows).toHaveText([/number 2[A-Z]/, /쇼핑몰/]);
  await search.fill('TOOL %');
  await sees(rows).toHaveText([/쇼핑몰/]);
  await page.getByLabel('Kind').selectOption({ index: 2 });
  await sees(page.getByText('No run matches')).toBeVisible();
  await page.getByLabel('Kind').selectOption('build');
  await search.fill('tool');
  await page.getByLabel('Status').selectOption('paused');
  await sees(rows).toHaveText([/Paused.*number 2[A-Z]/]);

  for (const name of ['Theme: as the system', 'Theme: light']) await page.getByRole('button', { name }).click();
  await page.reload();
  await sees(rows).toHaveCount(1);
  await sees(page.locator('body')).toHaveCSS('background-color', 'rgb(15, 16, 21)');
  await zeus.kill();
  await sees(page.getByText('Connection lost')).toBeVisible();
  await zeus.serve();
  await sees(page.getByText('Connection lost')).toBeHidden();
  await sees(page.getByRole('main').getByRole('alert')).toBeHidden();
});
