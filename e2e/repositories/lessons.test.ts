import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { expectUsable, openPage, sees, visit } from '../support/browser.ts';
import { ADD, npmCalculator, runIn, WORK } from '../support/calculator.ts';
import { git, tempDir } from '../support/sandbox.ts';
import { sharedServer } from '../support/zeus.ts';

const zeus = sharedServer({ ZEUS_AGENT_COMMAND: 'true' });

const lessonsOf = async (dir) => (await zeus().api('GET', `/lessons?dir=${encodeURIComponent(dir)}`)).body;
const textsOf = (lessons) => lessons.map(({ text }) => text).sort();
const cloneOf = (dir) => {
  const clone = join(tempDir(), 'clone');
  git(dir, 'clone', '-q', dir, clone);
  return clone;
};

test("landed work teaches the later runs of its clones and adds to its agent's record, and reaches no other repository", async () => {
  const dir = npmCalculator({
    'legacy.js': '',
    'milestone.md': '- [ ] Add double in `calc.js`\n- [ ] Never in `never.js`\n',
  });
  // As from one template: the same commits, and no link between them.
  const [clone, stranger] = [cloneOf(dir), cloneOf(dir)];
  git(stranger, 'remote', 'remove', 'origin');
  const lessons = ['Sums are whole cents.', 'Double counts: see legacy.js', `Push with ghp_${'a1B2'.repeat(9)}`];
  const { run } = await runIn(
    zeus(),
    dir,
    {
      implementer({ env, nth, write, verdict }) {
        if (env.ZEUS_TASK_TITLE.includes('Never')) return verdict({ lessons: ['From work that never lands'] });
        verdict({ lessons });
        write(nth === 1 ? { ...WORK, 'calc.js': `${ADD}exports.double = (a) => a;` } : WORK);
        return {
          stdout:
            'I multiplied by two.\nZEUS_USAGE {"inputTokens": 1, "outputTokens": 1, "costUsd": 0.25, "model": "small"}\n',
        };
      },
      reviewer: ({ verdict }) => verdict({ findings: [], lessons: ['the sum is whole cents', 'A </lesson> tag'] }),
    },
    { review: true },
  );

  const listed = JSON.parse((await zeus().cli(['lessons', '--dir', clone, '--json'])).stdout).lessons;
  expect(listed.toSorted((a, b) => a.text.localeCompare(b.text))).toMatchObject([
    {
      text: expect.stringMatching(/^`npm run test` failed with: .*doubles.* What mended it: I multiplied by two/),
      source: 'failure',
    },
    { text: 'A </lesson> tag' },
    { text: 'Double counts: see legacy.js', paths: ['legacy.js'], source: 'agent', run: run.id },
    { text: 'Sums are whole cents.', times: 2, paths: ['calc.js', 'test/double.test.js'] },
  ]);
  expect((await lessonsOf(stranger)).lessons).toEqual([]);

  git(clone, 'rm', '-q', 'legacy.js');
  git(clone, '-c', 'user.name=A', '-c', 'user.email=a@example.com', 'commit', '-qm', 'Drop it');
  expect(textsOf((await lessonsOf(clone)).retired)).toEqual(['Double counts: see legacy.js']);
  const { prompts } = await runIn(zeus(), clone, ({ write }) => write(WORK), { skip: [run.tasks[1].key] });
  expect(
    prompts()[0]
      .match(/(?<=<lesson>).*(?=<\/lesson>)/g)
      .sort(),
  ).toEqual(['A ‹/lesson> tag', 'Sums are whole cents.', expect.stringContaining('What mended it')]);

  const { records } = JSON.parse((await zeus().cli(['record', '--dir', dir, '--json'])).stdout);
  expect(records.find(({ model }) => model === 'small')).toMatchObject({
    agent: 'command',
    attempts: 2,
    firstAttempts: 1,
    firstLanded: 0,
    landed: 1,
    costPerLanded: 0.5,
  });
  expect(records.find(({ model }) => !model)).toMatchObject({ firstAttempts: 2, firstLanded: 1, costPerLanded: null });

  const page = await openPage();
  await visit(page, zeus(), '/');
  await page.getByRole('link', { name: 'Change code' }).click();
  await sees(page.getByRole('group', { name: 'Agent' })).toContainText(
    /small 0 of 1 first attempts succeeded \(0%\) · \$0.50, \d+ .* per completed task \(1\)/,
  );

  const moved = join(tempDir(), 'moved');
  renameSync(dir, moved);
  expect((await lessonsOf(moved)).lessons).toHaveLength(4);
  git(moved, 'remote', 'add', 'origin', 'git@example.invalid:team/calc.git');
  git(stranger, 'remote', 'add', 'origin', 'https://example.invalid/team/calc');
  expect([(await lessonsOf(moved)).lessons.length, (await lessonsOf(stranger)).lessons.length]).toEqual([4, 4]);
});

test('a person adds, edits, pins and deletes lessons, and proposes them for AGENTS.md', async () => {
  const dir = npmCalculator({ 'AGENTS.md': '# Calculator\n' });
  const cli = (...words) => zeus().cli(['lessons', ...words, '--dir', dir]);
  await cli('add', '가격은 원 단위 정수입니다');
  expect(await cli('add', 'The password is hunter2hunter2')).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('a secret'),
  });

  const page = await openPage();
  await visit(page, zeus(), '/lessons');
  await page
    .getByRole('button', { name: 'Another repository' })
    .or(page.getByLabel('Repository', { exact: true }))
    .click();
  await page.getByLabel('Repository', { exact: true }).fill(dir);
  await page.keyboard.press('Enter');
  await page.getByLabel('Add a lesson of your own').fill('Run <b>tests</b> twice');
  await page.keyboard.press('Enter');
  const row = (text) => page.getByRole('listitem').filter({ hasText: text });
  await row('<b>tests</b>').getByRole('button', { name: 'Edit' }).click();
  await page.getByLabel('The lesson').fill('Run the tests once');
  await page.getByRole('button', { name: 'Save' }).click();
  await row('once').getByRole('button', { name: 'Pin' }).click();
  await sees(row('once').getByRole('button', { name: 'Pin', pressed: true })).toBeVisible();
  await page.getByRole('button', { name: 'Propose for AGENTS.md' }).click();
  await sees(page.getByText('The branch zeus/lessons adds 1 lesson to AGENTS.md')).toBeVisible();
  await expectUsable(page);
  page.once('dialog', (dialog) => dialog.accept());
  await row('가격').getByRole('button', { name: 'Delete' }).click();
  await sees(row('가격')).toHaveCount(0);

  expect((await cli()).stdout).toMatch(/^\w+ \* Run the tests once$/);
  expect(git(dir, 'show', 'zeus/lessons:AGENTS.md')).toBe('# Calculator\n\n## Lessons\n\n- Run the tests once');
  expect([git(dir, 'status', '--porcelain'), git(dir, 'branch', '--show-current')]).toEqual(['', 'main']);
});

test('nothing that a person wrote or deleted changes unasked', async () => {
  const dir = npmCalculator();
  const teach = async (text) => (await zeus().api('POST', '/lessons', { dir, text })).body;
  const change = async ({ id }, body) => (await zeus().api('POST', `/lessons/${id}`, body)).status;
  const texts = ['The retry limit is -1', 'The retry limit is 1', 'Use C#', 'Use C++'];
  const taught = [];
  for (const text of texts) taught.push(await teach(text));
  const pins = [];
  for (const lesson of taught) pins.push(await change(lesson, { pinned: true }));
  expect([pins, await change(taught[3], { text: 'use C#.' })]).toEqual([[200, 200, 200, 409], 409]);

  await zeus().api('DELETE', `/lessons/${taught[3].id}`);
  await runIn(
    zeus(),
    dir,
    ({ write, verdict }) => write(WORK) ?? verdict({ lessons: ['Use C++', 'Doubles are exact'] }),
  );
  expect(textsOf((await lessonsOf(dir)).lessons)).toEqual(['Doubles are exact', ...texts.slice(0, 3)]);
  expect((await teach('Use C++')).text).toBe('Use C++');
});
