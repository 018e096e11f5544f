import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startApp } from '../../lib/project/apps/app-server.ts';
import { openPage, sees } from '../support/browser.ts';
import { ownSandbox, SHARING } from '../support/confining.ts';
import { git, read, tempDir, writeFiles } from '../support/sandbox.ts';
import { ownZeus } from '../support/zeus.ts';

async function start(dir) {
  const started = await startApp('npm start', {
    sandbox: await ownSandbox(SHARING),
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
  await sees(page.getByRole('region', { name: '종료' }).locator('[data-task="01-base"]')).toContainText('완료');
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
    '| 다시 시작해도 데이터 유지 | 입증됨 |',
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
