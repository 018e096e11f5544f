import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { isShown } from '../../components/activity/lines.ts';
import { startApp } from '../../lib/project/apps/app-server.ts';
import { openPage, sees } from '../support/browser.ts';
import { doTask, TOOL, TOOL_FILES, toolScript } from '../support/projects.ts';
import { gate, git, never, read, tempDir, writeFiles } from '../support/sandbox.ts';
import { scriptedAgent } from '../support/scripted-agent.ts';
import { ownZeus } from '../support/zeus.ts';

async function start(dir) {
  const started = await startApp('npm start', {
    cwd: dir,
    waitMs: 60_000,
    lifetimeMs: 200_000,
    signal: new AbortController().signal,
  });
  onTestFinished(() => started.app.stop());
  return started;
}

test('from a description to the downloaded report, and an app that starts and keeps a record', async () => {
  const zeus = await (await ownZeus()).serve();
  const page = await openPage({ locale: 'ko-KR' });
  const dir = join(tempDir(), '동호회');
  await page.goto(zeus.link);
  await page.getByLabel('무엇을 만들까요?').fill('동호회 앱 만들어줘. 회원, 회비 기능. React+Spring Boot');
  await sees(page.getByRole('radio', { name: /Starter.*모델을 사용하지 않습니다/ })).toBeChecked();
  await page.getByText('다른 에이전트와 설치 방법').click();
  await sees(page.getByText('npm install -g @anthropic-ai/claude-code')).toBeVisible();
  await page.getByText('옵션').click();
  await page.getByLabel(/^폴더/).fill(dir);
  await page.getByRole('button', { name: '시작' }).click();

  await sees(page.getByRole('list', { name: '단계' }).getByRole('listitem')).toHaveCount(5);
  await sees(page.getByRole('region', { name: '종료' }).locator('[data-task="01-base"]')).toContainText('반영됨');
  await sees(page.getByTestId('run-status')).toHaveText('부분 성공');
  await sees(page.getByRole('img', { name: 'QA-02 스크린샷' })).toHaveJSProperty('naturalWidth', 1280);
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('link', { name: '보고서 내려받기' }).click(),
  ]);
  expect(download.suggestedFilename()).toBe('zeus-report.md');
  const report = read(await download.path());
  for (const text of [
    '결과: 부분 성공',
    '모델을 사용하지 않았습니다',
    '요청한 것은 React, Spring Boot이지만',
    '테스트: 통과, 2개 중 2개 통과',
    '| 다시 시작해도 데이터 유지 | 증명됨 |',
    'README의 다음 명령으로 앱을 띄웠습니다',
  ]) {
    expect(report).toContain(text);
  }
  expect(report.replace(/```[\s\S]*?```|`.*?`|React and Spring Boot/g, '')).not.toMatch(/[a-z]+ [a-z]+ [a-z]+/);
  expect(read(dir, 'docs/zeus/zeus-report.md')).toBe(report);

  await page.getByRole('link', { name: '디자인에 맞추기' }).click();
  await sees(page.getByLabel('프로젝트 폴더')).toHaveValue(dir);

  const first = await start(dir);
  await page.goto(first.url);
  await page.getByRole('button', { name: '추가' }).click();
  await page.getByLabel('이름').fill('<b>첫 회원</b>');
  await page.getByRole('button', { name: '저장' }).click();
  await sees(page.getByRole('cell', { name: '<b>첫 회원</b>' })).toBeVisible();
  await first.app.stop();
  await page.goto((await start(dir)).url);
  await sees(page.getByRole('cell', { name: '<b>첫 회원</b>' })).toBeVisible();
  expect(git(dir, 'status', '--porcelain')).toBe('');
});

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

test('the first screen explains a missing sign-in and bad input, keeps what was typed, and switches language', async () => {
  const zeus = await (await ownZeus()).serve();
  const page = await openPage();
  const alert = page.getByRole('main').getByRole('alert');
  await page.goto(zeus.url);
  await sees(alert).toContainText('not signed in');

  await page.goto(zeus.link);
  await sees(page.getByText('No runs yet')).toBeVisible();
  await page.getByRole('button', { name: 'Start' }).click();
  await sees(alert).toHaveText('Say in a sentence what to build.');
  await page.getByLabel('What should Zeus build?').fill('a blog');
  await page.getByText('Options').click();
  await page.getByLabel(/^Folder/).fill(writeFiles(tempDir(), { 'thesis.txt': '' }));
  await page.getByLabel('What should Zeus build?').press('Control+Enter');
  await sees(alert).toContainText('thesis.txt');

  await page.getByRole('button', { name: '한국어' }).click();
  await sees(alert).toContainText('폴더에 다른 파일이 있습니다');
  await sees(page.getByLabel('무엇을 만들까요?')).toHaveValue('a blog');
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
