// How often a repository's checks run. Each whole run of the suite leaves a line in a log.
import { chmodSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { checkRepository } from '../../dist/lib/shared/folders/check-repository.js';
import { handlerOf } from '../../dist/workers/jobs/index.js';
import { ADD, calculator, DOUBLE, openDecision, testsOf, WORK, writingInTurn } from '../support/calculator.ts';
import { rehearsal } from '../support/rehearsal.ts';
import { commitAll, milestoneIn, repository, writeNamed } from '../support/repositories.ts';
import { git, read, tempDir, together, writeFiles } from '../support/sandbox.ts';
import { scriptedAgent } from '../support/scripted-agent.ts';

// Every check counts as slow.
vi.hoisted(() => Object.assign(process.env, { ZEUS_TEST_SLOW_MS: '1' }));

const BREAKS_ADD = { ...WORK, 'calc.js': ADD.replace('+', '-') + DOUBLE };

function counted(files = {}) {
  const log = join(writeFiles(tempDir(), { log: '' }), 'log');
  // It does not name the calculator's file, so no selection has it.
  const notes = `const { test } = require('node:test');
    const isWork = Object.keys(require('../ca' + 'lc.js')).length > 1;
    test('leaves a line', () => require('fs').appendFileSync(${JSON.stringify(log)}, isWork ? 'work ' : 'base '));`;
  const dir = calculator({
    'package.json': { dependencies: { dep: 'file:dep' }, scripts: { preinstall: `printf 'install ' >>${log}` } },
    'dep/package.json': { name: 'dep' },
    '.gitignore': 'node_modules\n',
    'test/whole.test.js': notes,
    ...files,
  });
  return { dir, runs: () => read(log).trim() };
}

const check = (dir) =>
  checkRepository(rehearsal.home, { repo: dir, dir, subfolder: '' }, 'en', { signal: new AbortController().signal });

const request = (dir, script, more = {}) => {
  const agent = scriptedAgent(typeof script === 'function' ? { implementer: script } : script);
  return [{ kind: 'change', description: 'Add double', dir, oversight: 'auto', ...agent.request, ...more }, agent];
};
const change = (...given) => rehearsal.build(request(...given)[0]);

test('a reviewed and proved change after a check costs one run of the suite, and the next from it none for its base', async () => {
  const { dir, runs } = counted();
  await check(dir);
  const run = await change(dir, writingInTurn(WORK));
  expect(run).toMatchObject({ result: 'SUCCESS', tests: { evidence: [{ strength: 'proved' }] } });
  expect(runs()).toBe('install base work');

  git(dir, 'merge', '--quiet', run.branch);
  expect(await change(dir, writingInTurn({ 'NOTES.md': 'Notes\n' }))).toMatchObject({ result: 'SUCCESS' });
  expect(runs()).toBe('install base work work');
});

test('a test that is added to a file costs no second run, and an addition that props up the old tests needs a ruling', async () => {
  const { dir, runs } = counted();
  const old = read(dir, 'test/add.test.js');
  const adding = (code, more) => writingInTurn({ 'calc.js': code + DOUBLE, 'test/add.test.js': old + more });
  const doubles = "test('doubles', () => assert.equal(c.double(2), 4));\n";
  expect(await change(dir, adding(ADD, doubles))).toMatchObject({ result: 'SUCCESS' });
  expect(runs()).toBe('install base work');

  const propped = adding(ADD.replace('+', '-'), `${doubles}c.add = () => 3;\n`);
  const [asked, agent] = request(dir, propped, { review: false, limits: { attempts: 1, retries: 0 } });
  await rehearsal.build(asked);
  expect(agent.turns('architect')[0].prompt).toContain('+c.add = () => 3;');
});

test.each([
  ['are left out of the trials', 'true'],
  ['are tried too if its new test needs them', 'global.isReady'],
])("a slow suite's other tests in the change's file %s", async (_, holds) => {
  const log = join(writeFiles(tempDir(), { log: '' }), 'log');
  const old = testsOf({ prepares: `(global.isReady = !require('fs').appendFileSync('${log}', '.'))` });
  const dir = calculator({ 'test/add.test.js': old });
  const doubles = `test('doubles', () => assert.ok(${holds} && c.double(2) === 4));\n`;
  const run = await change(dir, writingInTurn({ 'calc.js': ADD + DOUBLE, 'test/add.test.js': old + doubles }));

  expect(run).toMatchObject({ result: 'SUCCESS', tests: { evidence: [{ strength: 'proved' }] } });
  // On the base, on the work, and in the file as it was.
  expect(read(log).length > 3).toBe(holds !== 'true');
});

test('an addition that props up the tests of another file, in the same process, needs a ruling', async () => {
  const first = testsOf({ loads: 'c.add' });
  const dir = calculator({
    'zeus.config.json': { check: 'node --test all.js' },
    'all.js': "for (const name of require('fs').readdirSync('test')) require('./test/' + name);",
    'test/about.test.js': first,
  });
  await check(dir);
  const propped = writingInTurn({
    'calc.js': ADD.replace('+', '-') + DOUBLE,
    'test/about.test.js': `${first}test('doubles', () => assert.equal(c.double(2), 4));\nc.add = () => 3;\n`,
  });
  const [asked, agent] = request(dir, propped, { review: false, limits: { attempts: 1, retries: 0 } });
  await rehearsal.build(asked);
  expect(agent.turns('architect')[0].prompt).toContain('+c.add = () => 3;');
});

/** One of its tests fails while the machine is `down`. */
function atTimesDown() {
  const flag = join(writeFiles(tempDir(), { flag: '' }), 'flag');
  const up = `c.add(0, 0) === 0 && require('fs').readFileSync('${flag}', 'utf8') === ''`;
  return {
    ...counted({ 'test/up.test.js': testsOf({ up }) }),
    down: (isDown) => writeFileSync(flag, isDown ? 'x' : ''),
  };
}

test('a check that is asked for always runs, and a later run confirms its failure without the whole suite', async () => {
  const { dir, runs, down } = atTimesDown();
  await check(dir);
  down(true);
  await check(dir);
  const asked = await change(dir, writingInTurn(WORK), { oversight: 'ask' });
  expect([openDecision(asked).kind, runs()]).toEqual(['red_base', 'install base base']);
  expect(await rehearsal.answer(asked, 'go_on')).toMatchObject({
    result: 'SUCCESS',
    checks: [{ standing: 'old', failures: ['up'] }],
  });
  expect(runs()).toBe('install base base work');
});

test('a failure that has gone since excuses nothing', async () => {
  const { dir, runs, down } = atTimesDown();
  down(true);
  await check(dir);
  down(false);
  const breaksUp = { ...WORK, 'calc.js': ADD.replace('a + b', 'a + b || 1') + DOUBLE };
  const run = await change(dir, writingInTurn(breaksUp), { limits: { attempts: 1, retries: 0 } });
  expect([run.result, runs()]).toEqual(['FAILED', 'install base base work']);
});

/** A type checker that complains of each line with its word, and notes the files that its cache has seen. */
function withChecker(files = {}) {
  const [log, folder] = [join(writeFiles(tempDir(), { log: '' }), 'log'), '$MYPY_CACHE_DIR'];
  const mypy = `#!/bin/sh\necho "[$(ls "${folder}" | xargs)]" >>${log}; touch "${folder}/$(grep -c . calc.js)"
    ! grep -H untyped *.js | sed 's/:.*/.py:1: error: It has no type  [misc]/' | grep .`;
  const project = counted({ 'zeus.config.json': { check: ['node --test', 'mypy'] }, '.venv/bin/mypy': mypy, ...files });
  chmodSync(join(project.dir, '.venv/bin/mypy'), 0o755);
  commitAll(project.dir);
  return { ...project, caches: () => read(log).trim().split('\n') };
}

test("a linter's new complaint spares the slow tests, and only a base's run of it fills its cache", async () => {
  const { dir, runs, caches } = withChecker();
  await check(dir);
  const run = await change(dir, writingInTurn({ ...WORK, 'calc.js': `${ADD}${DOUBLE}// untyped\n` }, WORK));
  expect([run.result, run.tasks[0].attempts, runs()]).toEqual(['SUCCESS', 2, 'install base work']);
  expect(caches()).toEqual(['[]', '[1]', '[1]']);
});

test("a linter's old complaint is confirmed by itself, and spares no test", async () => {
  const { dir, runs } = withChecker({ 'old.js': '// untyped\n' });
  await check(dir);
  expect(await change(dir, writingInTurn(WORK))).toMatchObject({
    result: 'SUCCESS',
    checks: [{}, { standing: 'old' }],
  });
  expect(runs()).toBe('install base work');
});

test("a configured command installs once, and its further steps see each checkout's code", async () => {
  const { dir, runs } = counted({
    'zeus.config.json': {
      install: 'npm install --force --no-audit && cp -n calc.js node_modules/copy.js',
      check: ['node --test', 'cmp calc.js node_modules/copy.js'],
    },
    '.gitignore': 'node_modules\n',
    '.npmrc': 'package-lock=false\n',
  });
  await check(dir);
  expect(await change(dir, writingInTurn(WORK))).toMatchObject({ result: 'SUCCESS', tasks: [{ attempts: 1 }] });
  expect(runs()).toBe('install base work');
});

test('three changes at once from one commit share an install and a base, although it is red', async () => {
  const [folder, waiting] = [tempDir(), new Set()];
  const { dir, runs } = counted({
    'zeus.config.json': { check: `until test -e ${folder}/go; do sleep 0.05; done; node --test` },
    'test/old.test.js': testsOf({ 'long broken': 'false' }),
  });
  function survey(context) {
    function announce(doing) {
      if (doing?.what === 'check' && waiting.add(context.run.id).size === 3) writeFiles(folder, { go: '' });
    }
    return handlerOf(context.run, 'survey')({ ...context, announce });
  }
  // In turn, as a server starts them, so that each finds the earlier ones' branches.
  const start = () => rehearsal.start(request(dir, writingInTurn(WORK), { oversight: 'ask' })[0], { survey });
  const started = [await start(), await start(), await start()];
  const asked = await Promise.all(started.map(({ id }) => rehearsal.settled(id)));
  expect(asked.map((run) => openDecision(run).kind)).toEqual(['red_base', 'red_base', 'red_base']);
  expect(runs()).toBe('install base');
});

test("a pass of the agent's own call counts for the same files, and `check changed` runs only their tests", async () => {
  const { dir, runs } = counted();
  const calls = [];
  async function implementer({ write, tool }) {
    for (const [files, ...words] of [
      [BREAKS_ADD, 'check', 'changed'],
      [WORK, 'check', 'changed'],
      [WORK, 'check'],
    ]) {
      write(files);
      calls.push(await tool(...words));
    }
  }
  expect(await change(dir, implementer)).toMatchObject({ result: 'SUCCESS' });
  expect(calls.map(({ exitCode }) => exitCode)).toEqual([1, 0, 0]);
  expect(calls[0].stdout).toContain('test "adds" failed');
  expect(calls[1].stdout).toContain('Ran only test/double.test.js, test/add.test.js. Tests that passed: 2.');
  expect(runs()).toBe('install base work');
});

test('what a failed attempt leaves among the dependencies does not make the next one pass', async () => {
  const uses = (name) => ({ ...WORK, 'test/uses.test.js': testsOf({ uses: `require('./${name}')` }) });
  const places = ['../node_modules/left.js', 'node_modules/left.js'];
  const plants = places.map(
    (path) => `require('fs').cpSync(__dirname + '/../calc.js', __dirname + '/${path}', { recursive: true });`,
  );
  const { dir } = counted();
  const turns = [{ ...BREAKS_ADD, 'test/uses.test.js': `${plants.join('')}` }, ...places.map(uses)];
  const run = await change(dir, writingInTurn(...turns), { review: false, limits: { attempts: 3 } });
  expect(run).toMatchObject({ result: 'FAILED', tasks: [{ attempts: 3 }] });
});

test("a slow suite's failed tests are tried alone, and first on the next attempt", async () => {
  const { dir, runs } = counted();
  const [asked, agent] = request(dir, writingInTurn(BREAKS_ADD, { ...BREAKS_ADD, 'NOTES.md': '' }, WORK));
  const run = await rehearsal.build(asked);

  expect(run).toMatchObject({ result: 'SUCCESS', tasks: [{ attempts: 3 }] });
  for (const { prompt } of agent.turns('implementer').slice(1)) expect(prompt).toContain('test "adds" failed');
  expect(runs()).toBe('install base work work');
});

test('a test that fails only among the others is not excused by passing alone', async () => {
  const among = "!c.double || !require('fs').existsSync(__dirname + '/whole.test.js')";
  const { dir } = counted({ 'test/among.test.js': testsOf({ 'gets along': among }) });
  const run = await change(dir, writingInTurn(WORK), { limits: { attempts: 1, retries: 0 } });
  expect(run).toMatchObject({ result: 'FAILED', remarks: [] });
});

test.each([
  ['change', {}],
  ['milestone', { kind: 'milestone', description: undefined, yes: true }],
])("on a new commit a %s's agent does not wait for the base, and its work does", async (_, more) => {
  const { dir, runs } = counted();
  await check(dir);
  commitAll(writeFiles(dir, { 'test/old.test.js': testsOf({ 'long broken': 'false' }) }));
  const [asked, agent] = request(dir, writingInTurn(WORK), { oversight: 'ask', ...more });
  const waiting = await rehearsal.build(asked);

  expect([openDecision(waiting).kind, waiting.agentCalls, runs()]).toEqual(['red_base', 1, 'install base base']);
  expect(agent.turns('implementer')[0].prompt).toContain('`node --test`');
  expect(await rehearsal.answer(waiting, 'go_on')).toMatchObject({
    result: 'SUCCESS',
    checks: [{ standing: 'old', failures: ['long broken'] }],
  });
  expect(runs()).toBe('install base base work');
});

test('tasks side by side in a workspace check their own packages, and a landing still finds what they break in another', async () => {
  const log = join(writeFiles(tempDir(), { log: '' }), 'log');
  const member = (name, holds = 'true') => ({
    [`packages/${name}/package.json`]: { name, scripts: { test: `printf '${name} ' >>${log} && ${holds}` } },
  });
  const dir = repository({
    'package.json': { workspaces: ['packages/*'] },
    '.gitignore': 'node_modules\n',
    ...{ ...member('a'), ...member('b'), ...member('c', 'test ! -e ../b/breaks.txt') },
    'milestone.md': '- [ ] Add packages/a/fine.txt\n- [ ] Add packages/b/breaks.txt\n',
  });
  const [both, checked] = [together(2), together(2)];
  const agent = scriptedAgent({ implementer: (turn) => both().then(() => writeNamed(turn)) });
  const logs = [];
  async function checkTogether(context) {
    const result = await handlerOf(context.run, 'check')(context);
    await checked();
    logs.push(read(log));
    return result;
  }
  await check(dir);
  const limits = { attempts: 1, retries: 0 };
  const run = await rehearsal.build(
    { ...milestoneIn(dir, agent), oversight: 'auto', limits },
    { check: checkTogether },
  );

  expect(logs[0]).toMatch(/^a b c (a b|b a) $/);
  expect(run.tasks).toMatchObject([{ status: 'completed' }, { reason: expect.stringContaining('cd packages/c') }]);
});
