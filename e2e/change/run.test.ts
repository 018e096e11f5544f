import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ADD, calculator, DOUBLE, runIn, testsOf, WORK, writingInTurn } from '../support/calculator.ts';
import { commitAll } from '../support/repositories.ts';
import { gate, git, read, tempDir, together, writeFiles } from '../support/sandbox.ts';
import { scriptedAgent } from '../support/scripted-agent.ts';
import { sharedServer, statuses } from '../support/zeus.ts';

const zeus = sharedServer();

async function change(dir, script, request = {}) {
  const agent = scriptedAgent(typeof script === 'function' ? { implementer: script } : script);
  return {
    agent,
    run: await zeus().build({ kind: 'change', dir, description: 'Add double', ...agent.request, ...request }),
  };
}
const followUp = (run, description) => zeus().api('POST', `/runs/${run.id}/follow-up`, { description });
const roles = (agent) => agent.turns().map(({ role }) => role);

test('a bug is mended with two agent calls, in one commit of the usual style, and proved by a test that failed before', async () => {
  const dir = calculator({ 'calc.js': `${ADD}exports.double = (a) => a + 2;\n` });
  for (const subject of ['feat: add numbers', 'fix: round less']) commitAll(dir, subject);
  const screenshot = join(tempDir(), '화면 1.png');
  writeFileSync(screenshot, 'picture');
  const agent = scriptedAgent({
    implementer({ write, cwd, prompt }) {
      expect(read(cwd, /`(.zeus\/attached.*?)`/.exec(prompt)[1])).toBe('picture');
      write({ 'calc.js': ADD + DOUBLE, 'test/double.test.js': testsOf({ 'doubles three': 'c.double(3) === 6' }) });
    },
  });
  const args = ['change', 'Fix double for three. It gives 5.', '--dir', dir, '--attach', screenshot, '--json'];
  const { exitCode, stdout } = await zeus().cli(args, { env: agent.env });
  const run = JSON.parse(stdout);

  expect([exitCode, run.kind, run.oversight, run.branch, roles(agent)]).toEqual([
    0,
    'change',
    'auto',
    'zeus/fix-double-three',
    ['implementer', 'reviewer'],
  ]);
  expect(git(dir, 'log', '--format=%s', `main..${run.branch}`)).toBe('fix: double for three');
  expect(git(dir, 'diff', '--name-only', 'main', run.branch)).toBe('calc.js\ntest/double.test.js');
  expect(run.tests.evidence).toMatchObject([{ strength: 'proved', tests: [expect.stringContaining('doubles three')] }]);
});

test("several work in one checkout at once, from any base and beside a milestone run, and leave the user's things alone", async () => {
  const dir = calculator();
  git(dir, 'switch', '--quiet', '--create', 'release');
  git(commitAll(writeFiles(dir, { 'release.txt': '1' })), 'switch', '--quiet', 'main');
  git(writeFiles(dir, { 'calc.js': `${ADD}// staged\n` }), 'add', 'calc.js');
  writeFiles(dir, { 'mine.txt': 'mine' });
  const state = () => [git(dir, 'status', '--porcelain', '--branch'), git(dir, 'write-tree'), read(dir, 'calc.js')];
  const [before, all] = [state(), together(4)];
  const work = ({ write }) => all().then(() => write(WORK));
  const requests = [{}, {}, { base: 'release', branch: 'topic/double' }];
  const [planned, ...changes] = await Promise.all([
    runIn(zeus(), dir, work),
    ...requests.map((one) => change(dir, work, { ...one, review: false })),
  ]);

  expect([planned, ...changes].map(({ run }) => run.result)).toEqual(Array(4).fill('SUCCESS'));
  expect(changes.map(({ run }) => run.branch).sort()).toEqual(['topic/double', 'zeus/add-double', 'zeus/add-double-2']);
  expect(git(dir, 'rev-parse', 'topic/double^')).toBe(git(dir, 'rev-parse', 'release'));
  expect(state()).toEqual(before);
  expect(JSON.parse(read(dir, 'docs/zeus/zeus-state.json')).kind).toBe('milestone');
});

test.each([
  [{ outcome: 'Already done', answer: 'See calc.js:1.' }, {}, 'already_done', 1],
  [{ status: 'mistaken', reason: 'See calc.js:1.' }, { 'try.js': '1' }, 'mistaken', 1],
  [{ blocked: 'See calc.js:1.' }, {}, null, 1],
  [null, {}, null, 2],
])('an agent that answers %j in place of work has its answer shown', async (said, files, outcome, calls) => {
  const dir = calculator();
  const { run, agent } = await change(dir, ({ verdict, write }) => {
    write(files);
    return said ? verdict(said) : { stdout: 'See calc.js:1.' };
  });
  expect(run).toMatchObject({ result: 'FAILED', change: { answers: [{ outcome, text: 'See calc.js:1.' }] } });
  expect([agent.turns().length, existsSync(join(dir, 'docs')), git(dir, 'branch')]).toEqual([calls, false, '* main']);
  expect(await zeus().report(run.id)).toMatch(/## Answer[\s\S]*See calc.js:1/);
  expect((await zeus().cli(['status', run.id])).stdout).toContain('See calc.js:1.');
  expect((await zeus().api('POST', `/runs/${run.id}/push`)).body.code).toBe('nothing_to_push');
});

const PLAN = {
  'docs/zeus/claude-plan.md': 'One file each.',
  'docs/zeus/sections/01-a.md': '# Add a\r\n\r\n* [ ] Write it\r\n',
  'docs/zeus/sections/02-b.md': '# Add b',
};

test('the implementer calls for a plan, whose tasks run side by side and are all that is committed', async () => {
  const both = together(2);
  const dir = calculator({ 'docs/zeus/sections/09-old.md': '# From the run that built it' });
  const { run, agent } = await change(dir, {
    planner: ({ write }) => write(PLAN),
    async implementer({ task, verdict, write }) {
      if (task === 'change') return verdict({ needs_plan: 'It has two parts.' });
      await both();
      write({ [`${task}.js`]: '', 'docs/zeus/sections/01-a.md': '- [x] Write it' });
    },
  });
  expect([run.result, statuses(run)]).toEqual(['SUCCESS', { '01-a': 'completed', '02-b': 'completed' }]);
  expect(agent.turns('planner')[0].prompt).toContain('It has two parts.');
  expect(agent.turns('implementer', '02-b')[0].prompt).toMatch(/One file each[\s\S]*# Add b/);
  expect(git(dir, 'diff', '--name-only', 'main', run.branch)).toBe('01-a.js\n02-b.js');
});

test('the user calls for a plan, and confirms it under `ask`; where none is made, the change is one task', async () => {
  const asked = await change(calculator(), { planner: ({ write }) => write(PLAN) }, { plan: true, oversight: 'ask' });
  expect(asked.run.decisions).toMatchObject([
    { kind: 'confirm_change_plan', evidence: [{ text: expect.stringContaining('02-b: Add b') }] },
  ]);
  expect([(await zeus().answer(asked.run, 'stop')).result, roles(asked.agent)]).toEqual(['FAILED', ['planner']]);

  const { run, agent } = await change(calculator(), writingInTurn(WORK), { plan: true });
  expect([run.result, roles(agent)]).toEqual(['SUCCESS', ['planner', 'implementer', 'reviewer']]);
  expect(agent.turns('implementer')[0].prompt).not.toContain('needsPlan');
});

test('a follow-up of any run goes on with its branch, unless the user has that checked out', async () => {
  const [dir, held] = [calculator(), gate()];
  const { run: first, agent } = await runIn(zeus(), dir, async ({ task, nth, write }) => {
    if (task === 'change') await held.opened;
    write(task === 'change' ? { [`${nth}.txt`]: 'x' } : WORK);
  });
  const { body: second } = await followUp(first, 'Add a note');
  const { body: queued } = await followUp(first, 'And more');
  expect(queued.waitsFor).toBe(first.id);
  await zeus().stopAt(queued.id, () => true);
  held.open();
  expect(await zeus().settled(second.id)).toMatchObject({
    kind: 'change',
    result: 'SUCCESS',
    branch: first.branch,
    followsUp: [first.description],
  });
  expect(agent.turns('implementer').at(-1).prompt).toMatch(/<earlier>[\s\S]*Add a note/);

  git(dir, 'switch', '--quiet', first.branch);
  const tip = git(dir, 'rev-parse', 'HEAD');
  const third = JSON.parse((await zeus().cli(['follow-up', second.id, 'Add another', '--json'])).stdout);
  expect([git(dir, 'rev-parse', 'HEAD'), git(dir, 'rev-parse', `${third.branch}^`)]).toEqual([tip, tip]);

  git(dir, 'switch', '--quiet', 'main');
  await zeus().api('DELETE', `/runs/${second.id}`);
  expect(git(dir, 'rev-parse', first.branch)).toBe(tip);

  await zeus().api('POST', `/runs/${third.id}/apply`);
  expect(git(dir, 'rev-parse', 'HEAD')).toBe(git(dir, 'rev-parse', third.branch));
  expect(await zeus().run(first.id)).toMatchObject({ applied: { ok: true }, canApply: false });
  const since = git(commitAll(dir, 'Since'), 'rev-parse', 'HEAD');
  expect((await zeus().settled((await followUp(third, 'Once more')).body.id)).change.base).toBe(since);
});

test("with a remote on no forge, Zeus pushes only when asked, spares another's branch of that name, and prints the text", async () => {
  const [dir, remote] = [calculator(), tempDir()];
  git(remote, 'init', '--quiet', '--bare');
  git(dir, 'remote', 'add', 'origin', remote);
  git(
    dir,
    'push',
    '--quiet',
    'origin',
    `${git(dir, 'commit-tree', 'HEAD^{tree}', '-m', 'Theirs')}:refs/heads/zeus/add-double`,
  );
  const { run } = await change(dir, ({ nth, write }) => write(nth === 1 ? WORK : { 'a.txt': 'a' }), {
    review: false,
    language: 'ko',
  });
  expect(git(remote, 'branch')).toBe('zeus/add-double');

  const { stdout } = await zeus().cli(['push', run.id]);
  expect(stdout).toMatch(/Add double\n\n## 변경 내용[\s\S]*## 입증 방법[\s\S]*doubles/);
  await zeus().settled((await followUp(run, 'Add a')).body.id);
  expect(git(remote, 'log', '--format=%s', 'zeus/add-double-2', 'zeus/add-double').split('\n').sort()).toEqual([
    'Add a',
    'Add double',
    'Start',
    'Theirs',
  ]);
});

test.each([
  [{ description: undefined }, 'invalid', 'Say what to change'],
  [{ base: 'nowhere' }, 'no_such_base', 'nowhere'],
  [{ base: '--help' }, 'invalid', 'no name that git takes'],
  [{ branch: 'main/x' }, 'branch_exists', 'main/x'],
  [{ branch: 'a..b' }, 'invalid', 'no name that git takes'],
  [{ issue: 'seven' }, 'invalid', "an issue's number"],
  [{ issue: 7 }, 'no_remote', 'git remote add'],
  [{ pr: true }, 'no_remote', 'git remote add'],
  [{ attachments: ['/no/such.png'] }, 'attachment_unreadable', '/no/such.png'],
  [{ agent: 'starter' }, 'agent_needed', 'needs an agent with a model'],
  [{ errand: { cause: 'ci' } }, 'invalid', 'errand'],
])('%j is refused with its cause, and leaves no branch', async (fields, code, words) => {
  const dir = calculator();
  const { body } = await zeus().api('POST', '/runs', {
    kind: 'change',
    dir,
    description: 'x',
    agent: 'command',
    agentCommand: 'false',
    ...fields,
  });
  expect([body.code, body.detail, git(dir, 'branch')]).toEqual([code, expect.stringContaining(words), '* main']);
});

test('a follow-up can clear up a request that led to nothing, from the same base', async () => {
  const dir = commitAll(calculator(), 'Later');
  const script = ({ nth, verdict, write }) =>
    nth === 1 ? verdict({ outcome: 'unclear', answer: 'Of what?' }) : write(WORK);
  const { run } = await change(dir, script, { base: 'HEAD^', review: false });
  const next = await zeus().settled((await followUp(run, 'Double a number')).body.id);
  expect([next.result, next.branch, next.change.base]).toEqual([
    'SUCCESS',
    'zeus/double-number',
    git(dir, 'rev-parse', 'HEAD^'),
  ]);
});

test('a request whose words are all filler still gets a branch', async () => {
  const run = await zeus().start({
    kind: 'change',
    dir: calculator(),
    description: 'This',
    ...scriptedAgent({}).request,
  });
  expect((await zeus().stopAt(run.id, () => true)).branch).toBe('zeus/change');
});
