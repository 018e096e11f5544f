import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ADD, calculator, DOUBLE, testsOf, WORK } from '../support/calculator.ts';
import { gate, git, never, read, writeFiles } from '../support/sandbox.ts';
import { scriptedAgent } from '../support/scripted-agent.ts';
import { sharedServer } from '../support/zeus.ts';

const zeus = sharedServer();
const changing = (dir, agent) => ({ kind: 'change', dir, description: 'Add double', review: false, ...agent.request });
const json = async (args, options?) => JSON.parse((await zeus().cli([...args, '--json'], options)).stdout);
const post = async (path, body?) => (await zeus().api('POST', path, body)).body;

test("a person's edits in a task that they took over are part of the work, also after a kill", async () => {
  const [dir, begun] = [calculator(), gate()];
  const agent = scriptedAgent({
    implementer({ nth, write }) {
      if (nth > 1) return;
      write({ 'test/double.test.js': WORK['test/double.test.js'] });
      return begun.open() ?? never();
    },
  });
  const { id } = await zeus().start(changing(dir, agent));
  await begun.opened;
  const taken = await json(['takeover', id]);
  expect(read(taken.dir, 'test/double.test.js')).toBe(WORK['test/double.test.js']);
  expect(await zeus().run(id)).toMatchObject({ status: 'paused', tasks: [{ takeover: { dir: taken.dir } }] });

  writeFiles(taken.dir, { 'calc.js': ADD + DOUBLE });
  await zeus().kill();
  await zeus().serve();
  await post(`/runs/${id}/resume`);
  const run = await zeus().until(id, ({ finishedAt, settled }) => finishedAt && settled);
  expect(run).toMatchObject({ result: 'SUCCESS', tasks: [{ attempts: 1 }] });
  expect(git(dir, 'show', `${run.branch}:calc.js`)).toBe((ADD + DOUBLE).trim());
  expect(agent.turns('implementer')[1].prompt).toContain('edited these files by hand: calc.js.');
});

test("a change from the files on disk is applied as the agent's part alone, and a dirty checkout is mentioned", async () => {
  const mine = { 'calc.js': `// Mine.\n${ADD}`, 'notes.md': 'Mine\n' };
  const dir = writeFiles(calculator(), mine);
  const head = git(dir, 'rev-parse', 'HEAD');
  const { env } = scriptedAgent({
    implementer: ({ cwd, write, verdict }) =>
      existsSync(join(cwd, 'notes.md'))
        ? write({ ...WORK, 'calc.js': read(cwd, 'calc.js') + DOUBLE })
        : verdict({ outcome: 'unclear', answer: 'Which notes?' }),
  });
  const change = ['change', 'Add double', '--dir', dir, '--no-review'];
  expect((await zeus().cli(change, { env })).stderr).toContain('without your uncommitted work in calc.js; notes.md');

  const run = await json([...change, '--uncommitted'], { env });
  expect([run.result, (await post(`/runs/${run.id}/push`)).code]).toEqual(['SUCCESS', 'commit_first']);
  writeFiles(dir, { 'notes.md': 'Mine, later\n' });
  expect((await json(['apply', run.id])).applied.ok).toBe(true);
  expect([read(dir, 'calc.js'), read(dir, 'notes.md')]).toEqual([mine['calc.js'] + DOUBLE, 'Mine, later\n']);
  expect([git(dir, 'rev-parse', 'HEAD'), git(dir, 'diff', '--cached')]).toEqual([head, '']);
});

test('a question is answered with no check, and is followed up with a question and a change', async () => {
  const dir = calculator();
  const agent = scriptedAgent({
    planner({ write, verdict }) {
      write({ 'calc.js': '' });
      verdict({ answer: 'It is in `calc.js:1`, and not in `gone.js`.' });
    },
    implementer: ({ write }) => write(WORK),
  });
  const asked = await zeus().cli(['ask', 'Where is add?', '--dir', dir], { env: agent.env });
  expect([asked.exitCode, asked.stdout]).toEqual([0, expect.stringMatching(/^It is in `calc.js:1`/)]);
  const run = await zeus().run(/follow-up (\w+)/.exec(asked.stdout)[1]);
  expect(run).toMatchObject({ result: 'SUCCESS', checks: [], answerFiles: [{ path: 'calc.js', line: 1 }] });
  const file = async (path) => (await zeus().api('GET', `/runs/${run.id}/file?path=${path}`)).body;
  expect([await file('calc.js'), await file('package.json')]).toMatchObject([
    { text: expect.stringContaining(ADD.trim()) },
    { code: 'no_such_file' },
  ]);

  const second = await json(['follow-up', run.id, 'And double?', '--question']);
  expect([second.kind, agent.turns('planner')[1].prompt]).toEqual(['ask', expect.stringContaining('not in `gone.js`')]);
  expect(await json(['follow-up', second.id, 'Add it'])).toMatchObject({ kind: 'change', result: 'SUCCESS' });
  expect(agent.turns('implementer')[0].prompt).toMatch(/Where is add\?[\s\S]*And double\?/);
  expect(read(dir, 'calc.js')).toBe(ADD);
});

test('a follow-up that is given while a run works waits its turn, and builds on that work', async () => {
  const [dir, begun, released] = [calculator(), gate(), gate()];
  const agent = scriptedAgent({
    async implementer({ prompt, cwd, write }) {
      if (!prompt.includes('Add triple')) return begun.open() ?? released.opened.then(() => write(WORK));
      write({
        'calc.js': `${read(cwd, 'calc.js')}exports.triple = (a) => a * 3;\n`,
        'test/triple.test.js': testsOf({ triples: 'c.triple(2) === 6' }),
      });
    },
  });
  const first = await zeus().start(changing(dir, agent));
  await begun.opened;
  const waiting = await post(`/runs/${first.id}/follow-up`, { description: 'Add triple' });
  expect(waiting).toMatchObject({ waitsFor: first.id, agentCalls: 0 });
  released.open();
  const run = await zeus().settled(waiting.id);
  expect(run).toMatchObject({ result: 'SUCCESS', branch: first.branch, waitsFor: null });
  expect(git(dir, 'show', `${run.branch}:calc.js`)).toMatch(/double[\s\S]*triple/);
});
