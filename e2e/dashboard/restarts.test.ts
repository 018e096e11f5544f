import { expect, test } from 'vitest';
import { isShown } from '../../components/activity/lines.ts';
import { openPage, sees } from '../support/browser.ts';
import { doTask, TOOL, TOOL_FILES, toolScript } from '../support/projects.ts';
import { gate, never } from '../support/sandbox.ts';
import { scriptedAgent } from '../support/scripted-agent.ts';
import { ownZeus } from '../support/zeus.ts';

test('a page catches up after a server restart and a reload, and a decision made then goes through', async () => {
  const working = gate();
  const hostile = '<img src=x onerror="throw 1">';
  const implementer = (turn) => {
    if (turn.nth === 1) return [working.open(), never()][1];
    doTask(turn);
    return { stdout: hostile };
  };
  const agent = scriptedAgent(toolScript({ a: { title: hostile } }, { implementer }));
  const zeus = await (await ownZeus()).serve();
  const page = await openPage();
  const { id } = await zeus.start({ description: `${TOOL} ${hostile}`, oversight: 'ask', ...agent.request });
  await page.goto(zeus.link.replace('/?', `/runs/${id}?`));
  await sees(page.getByRole('dialog', { name: 'Carry out this plan?' })).toBeVisible();

  await zeus.kill();
  await sees(page.getByText('Connection lost')).toBeVisible();
  await zeus.serve();
  await sees(page.getByText('Connection lost')).toBeHidden();
  await page.keyboard.press('1');
  await working.opened;
  await sees(page.getByRole('region', { name: 'Working' })).toContainText(hostile);
  expect((await zeus.kill('SIGTERM')).exitCode).toBe(0);
  await zeus.serve();
  await sees(page.getByTestId('run-status')).toHaveText('Success');

  // The log has only the rows in view on the page, so it is read from top to bottom.
  const shown = () =>
    page.getByRole('log').evaluate(async (log) => {
      const rows = new Map();
      for (let top = 0; top < log.scrollHeight; top += log.clientHeight) {
        log.scrollTo({ top });
        await new Promise((done) => setTimeout(done, 100));
        for (const row of log.querySelectorAll('[data-index]'))
          rows.set(Number(row.dataset.index), Number(row.firstChild.dataset.seq));
      }
      return [...rows].sort(([a], [b]) => a - b).map(([, seq]) => seq);
    });
  const logged = (await zeus.events(id)).filter(isShown).map(({ seq }) => seq);
  await expect.poll(shown).toEqual(logged);
  await page.reload();
  await expect.poll(shown).toEqual(logged);
  await page.getByLabel('Search the log').fill('onerror');
  await sees(page.getByRole('log')).toContainText(hostile);
});

test('a decision shows its evidence, survives a restart, and is answered from the inbox with a note for the agent', async () => {
  const implementer = (turn) => {
    if (turn.task === 'limited') return turn.nth === 1 ? { code: 1, stderr: 'Request timed out' } : doTask(turn);
    turn.write({ ...TOOL_FILES, 'a.txt': turn.prompt.includes('Say 괜찮아 instead') ? '괜찮아' : 'BROKEN' });
  };
  const agent = scriptedAgent(toolScript({ a: {}, limited: {} }, { implementer }));
  const zeus = await (await ownZeus()).serve();
  const page = await openPage();
  const limits = { backoff: { timeout: { firstMs: 3_600_000, longestMs: 3_600_000 } } };
  const { id } = await zeus.start({ description: TOOL, oversight: 'ask', review: false, limits, ...agent.request });
  await page.goto(zeus.link.replace('/?', `/runs/${id}?`));
  await page.getByRole('button', { name: 'Carry it out' }).click();

  const dialog = page.getByRole('dialog', { name: 'a keeps failing' });
  await sees(dialog).toContainText('a.txt:1:BROKEN');
  await dialog.getByText('The work so far').click();
  await sees(dialog.getByText('+BROKEN')).toBeVisible();
  await dialog.getByRole('button', { name: 'Later' }).click();
  await sees(page.locator('[data-task="limited"]')).toContainText(
    /The provider timed out\. Resumes by itself at .*\d\d:\d\d/,
  );

  expect((await zeus.kill()).stdout).toMatch(/^\{[^}]*\}$/);
  await zeus.serve();
  await page.getByRole('link', { name: 'Inbox 1' }).click();
  await sees(page.getByRole('heading', { name: 'Decisions that need you' })).toBeVisible();
  await page.getByRole('button', { name: 'Answer' }).click();
  await dialog.getByLabel('Note for the agent').pressSequentially('2. Say 괜찮아 instead');
  await dialog.getByRole('button', { name: 'Retry, with the note' }).click();
  await sees(page.getByText('Nothing needs you')).toBeVisible();

  await page.goBack();
  await page.locator('[data-task="limited"]').getByRole('button', { name: 'Retry now' }).click();
  await sees(page.getByTestId('run-status')).toHaveText('Success');
});
