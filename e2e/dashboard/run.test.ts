import { expect, test } from 'vitest';
import { byKeyboard, expectUsable, openPage, sees, visit } from '../support/browser.ts';
import { doTask, TOOL, TOOL_FILES, toolScript } from '../support/projects.ts';
import { gate, never, read } from '../support/sandbox.ts';
import { scriptedAgent } from '../support/scripted-agent.ts';
import { sharedServer } from '../support/zeus.ts';

const zeus = sharedServer();
const usage = (tokens) => ({
  stdout: `ZEUS_USAGE {"inputTokens": ${tokens}, "outputTokens": 1, "costUsd": ${tokens / 1000}}\n`,
});

test('by keyboard: the plan is edited and approved, the run is seen in each view, and agents get a note and a comment', async () => {
  const [working, finish] = [gate(), gate()];
  async function implementer(turn) {
    const { task, attempt, nth, prompt, write } = turn;
    if (task === 'a')
      write({ ...TOOL_FILES, 'a.txt': attempt === 1 ? 'BROKEN' : 'fine', 'a.config.js': 'const limit = 1;\n' });
    else if (task === 'a+1')
      write({
        'a.config.js': prompt.includes('a.config.js:1 `const limit = 1;`\nMake it two') ? 'const limit = 2;\n' : '',
      });
    else if (nth === 1) return [write({ 'b.txt': 'begun' }), working.open(), never()][2];
    else await finish.opened;
    return usage(1000);
  }
  const reviewer = ({ verdict }) => [verdict({ findings: [] }), usage(10)][1];
  const agent = scriptedAgent(toolScript({ a: {}, b: { body: 'Write **b.txt**.' }, c: {} }, { implementer, reviewer }));
  const { id, dir } = await zeus().start({ description: TOOL, oversight: 'ask', ...agent.request });
  const page = await openPage();
  const [dialog, button] = [page.getByRole('dialog'), (name) => page.getByRole('button', { name })];
  await visit(page, zeus(), `/runs/${id}`);

  await byKeyboard(dialog.getByText('b · Do b'));
  await sees(dialog.locator('strong')).toHaveText('b.txt');
  await byKeyboard(button('Edit b · Do b'));
  const editor = dialog.getByRole('textbox', { name: 'b · Do b' });
  await editor.fill('---\ndependsOn: [nothing]\n---\n1 more thing');
  await editor.press('Control+Enter');
  await sees(dialog.getByRole('alert')).toContainText('"b" depends on "nothing"');
  await sees(button('Carry it out')).toBeDisabled();
  await expectUsable(page);
  await editor.fill('---\ntitle: Edited\ndependsOn: [a]\n---\nWrite it my way.');
  await editor.press('Control+Enter');
  await sees(dialog.getByText('b · Edited')).toBeVisible();
  await byKeyboard(dialog.getByText('c · Do c'));
  await byKeyboard(button('Remove c'));
  await byKeyboard(button('Remove this task'));
  await sees(dialog.getByText('c · Do c')).toBeHidden();
  await byKeyboard(button('Carry it out'));
  await working.opened;
  expect(agent.turns('implementer', 'b')[0].prompt).toContain('Write it my way.');
  expect(
    (await zeus().api('POST', `/runs/${id}/plan`, { path: 'docs/zeus/claude-plan.md', text: 'late' })).status,
  ).toBe(409);

  const view = page.getByRole('tabpanel');
  await sees(view.getByRole('region', { name: 'Working' })).toContainText('Edited');
  await expectUsable(page);
  await byKeyboard(page.getByRole('tab', { name: 'Board' }), 'ArrowRight');
  await sees(view.getByRole('button')).toHaveText([/^Do a/, /^Edited.*After a$/]);
  const [first, second] = await Promise.all((await view.getByRole('button').all()).map((node) => node.boundingBox()));
  expect(second.x).toBeGreaterThan(first.x + first.width);
  await expectUsable(page);
  await page.keyboard.press('ArrowRight');
  await sees(view.getByRole('button', { name: /^Do a/ })).toContainText(
    /Agent at work .*Checks and review .*Failed attempts 1/,
  );
  await expectUsable(page);
  await page.keyboard.press('ArrowRight');
  await sees(view.getByRole('table', { name: 'Role' }).getByRole('row')).toHaveText([
    /Role/,
    'Implementer2,0002$2.00',
    'Reviewer101$0.01',
  ]);
  await sees(view.getByRole('table', { name: 'Task' }).getByRole('row').last()).toHaveText('Do a2,0103$2.01');
  await expectUsable(page);
  await page.keyboard.press('ArrowRight');
  await byKeyboard(view.locator('summary').nth(1));
  await sees(view.getByRole('heading', { name: 'Plan' })).toBeVisible();
  await sees(view.getByRole('button')).toHaveCount(0);
  await byKeyboard(page.getByRole('tab', { selected: true }), 'Home');

  await byKeyboard(button(/^Edited/));
  await byKeyboard(dialog.getByLabel('A note for the agent'), 'u');
  await page.keyboard.type('se blue');
  await page.keyboard.press('Control+Enter');
  await sees(dialog.getByRole('log')).toContainText('You: use blue');
  await expect
    .poll(() => agent.turns('implementer', 'b')[1])
    .toMatchObject({ attempt: 1, prompt: expect.stringMatching(/The user says:\n\nuse blue[\s\S]*\+begun/) });
  await expectUsable(page);
  await page.keyboard.press('Escape');

  await byKeyboard(button(/^Do a/));
  await byKeyboard(dialog.getByRole('tab', { name: 'Conversation' }), 'ArrowRight');
  await dialog.getByRole('tab', { name: 'Attempt 1' }).click();
  await sees(dialog.getByRole('region', { name: 'Attempt 1' })).toContainText(
    /^Failed.*a\.txt:1:BROKEN.*Its work, as it ended.*\+BROKEN/s,
  );
  await dialog.getByRole('tab', { name: 'Attempt 2' }).click();
  await sees(dialog.getByRole('region', { name: 'Attempt 2' })).toContainText('Trying again after: "make test" failed');
  await expectUsable(page);
  await byKeyboard(dialog.getByRole('tab', { name: 'Attempts and checks' }), 'ArrowRight');
  await sees(dialog.locator('.token.keyword').first()).toHaveText('const');
  await byKeyboard(button('Comment on line 1 of a.config.js'));
  await page.keyboard.type('Make it two');
  await expectUsable(page);
  await page.keyboard.press('Control+Enter');
  await sees(dialog.getByRole('status')).toContainText('a new task on the board');
  await page.keyboard.press('Escape');
  finish.open();

  await sees(page.getByTestId('run-status')).toHaveText('Success');
  expect([read(dir, 'a.config.js'), read(dir, 'b.txt')]).toEqual(['const limit = 2;\n', 'begun']);
});

test('a run of 200 tasks and 100,000 lines keeps only the rows in view on the page, and all are searched', async () => {
  const rest = Array.from({ length: 199 }, (_, index) => [`t${index}`, { dependsOn: ['a'] }]);
  const stdout = Array.from({ length: 100_000 }, (_, index) => `line ${index} of the log\n`).join('');
  const implementer = (turn) => [doTask(turn), { stdout }][1];
  const agent = scriptedAgent(toolScript({ a: {}, ...Object.fromEntries(rest) }, { implementer, reviewer: never }));
  const { id } = await zeus().start({ description: TOOL, ...agent.request });
  const page = await openPage();
  const log = page.getByRole('log');
  await visit(page, zeus(), `/runs/${id}`);

  await sees(page.locator('[data-task]')).toHaveCount(201);
  await sees(log).toContainText('line 99999 of');
  await log.evaluate((box) => box.scrollTo({ top: box.scrollHeight / 2 }));
  await sees(log).toContainText(/line (499|500)\d\d of/);
  expect(await log.locator('[data-seq]').count()).toBeLessThan(60);
  await page.getByRole('button', { name: 'Latest' }).click();
  await sees(log).toContainText('line 99999 of');
  await page.getByLabel('Search the log').fill('LINE 1234');
  await sees(page.getByText('11 found')).toBeVisible();
  await sees(log).toContainText('line 12349 of');
  await page.getByRole('tab', { name: 'Graph' }).click();
  await sees(page.getByRole('tabpanel').getByRole('button')).toHaveCount(200);
  await zeus().api('POST', `/runs/${id}/cancel`);
});

test('a question leaves a typist alone, no single key overrules a finding, and what was typed is kept', async () => {
  const [typing, finish] = [gate(), gate()];
  const finding = { severity: 'critical', security: true, issue: 'Shell injection' };
  const agent = scriptedAgent(
    toolScript(
      { a: {}, b: {} },
      {
        implementer: async (turn) => [await (turn.task === 'a' ? typing : finish).opened, doTask(turn)][1],
        reviewer: ({ task, verdict }) => verdict({ findings: task === 'a' ? [finding] : [] }),
      },
    ),
  );
  const { id, dir } = await zeus().start({ description: TOOL, ...agent.request });
  const page = await openPage();
  const [question, note] = [
    page.getByRole('dialog', { name: /security problem/ }),
    page.getByLabel('A note for the agent'),
  ];
  await visit(page, zeus(), `/runs/${id}`);
  await byKeyboard(page.getByRole('button', { name: /^Do b/ }));
  await note.fill('Use ');
  typing.open();
  await sees(page.getByText(/critical security problem in a/)).toBeAttached();
  await page.keyboard.type('2 spaces');
  await sees(note).toHaveValue('Use 2 spaces');
  await sees(question).toBeHidden();

  await page.keyboard.press('Escape');
  await byKeyboard(page.getByRole('button', { name: 'Answer', exact: true }));
  await sees(question).toContainText(`${dir} · a · Do a`);
  await question.getByLabel('Note for the agent').fill('It is a test tool.');
  await page.reload();
  await sees(question.getByLabel('Note for the agent')).toHaveValue('It is a test tool.');
  await page.keyboard.type('2 ');
  await page.keyboard.press('Enter');
  await page.keyboard.press('2');
  await sees(question.getByRole('status')).toHaveText('Press Enter to confirm');
  await expectUsable(page);
  expect((await zeus().run(id)).decisions).toMatchObject([{ status: 'open' }]);
  await page.keyboard.press('Enter');
  finish.open();

  await sees(page.getByTestId('run-status')).toHaveText('Success');
  await sees(page.getByText('You overruled a finding in task a: Shell injection')).toBeVisible();
  await byKeyboard(page.getByRole('button', { name: /^Do b/ }));
  await sees(page.getByRole('dialog')).toContainText('The task ended before you sent this:Use 2 spaces');
});
