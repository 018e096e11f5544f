import { join } from 'node:path';
import { expect, test } from 'vitest';
import {
  ADD,
  calculator,
  DOUBLE,
  npmCalculator,
  openDecision,
  runIn,
  testsOf,
  WORK,
  writingInTurn,
} from '../support/calculator.ts';
import { rehearsal } from '../support/rehearsal.ts';
import { milestoneIn, repository } from '../support/repositories.ts';
import { git, read, tempDir, writeFiles } from '../support/sandbox.ts';
import { scriptedAgent } from '../support/scripted-agent.ts';
import { sharedServer } from '../support/zeus.ts';

const OPEN = tempDir();
const zeus = sharedServer({ ZEUS_SANDBOX_WRITABLE: OPEN });

const BREAKS_ADD = { ...WORK, 'calc.js': ADD.replace('+', '-') + DOUBLE };
const evidenceOf = (run) => run.tests.evidence[0];

test('an old failure hides no regression, and spoils no result', async () => {
  const dir = npmCalculator({ 'test/old.test.js': testsOf({ 'long broken': 'false' }) });
  const { run, prompts } = await runIn(rehearsal, dir, writingInTurn(BREAKS_ADD, WORK));

  expect(prompts()[1]).toMatch(/not yours to mend:\n- long broken\n\nThese are new:\n- adds\n/);
  expect(run).toMatchObject({
    result: 'SUCCESS',
    tasks: [{ attempts: 2 }],
    checks: [{ command: 'npm run test', source: 'package.json', standing: 'old', failures: ['long broken'] }],
    remarks: [expect.stringContaining('long broken')],
    tests: { verdict: 'PASS', passed: 0, total: 1, failedBefore: 1 },
    headline: expect.stringContaining('no new failure'),
  });
  expect(rehearsal.report(run.id)).toContain('Checks: 0 of 1 passed, and 1 failed as before the run');
  expect(git(dir, 'show', `${run.branch}:calc.js`)).toContain('a + b');
});

test("an old failure in a script's first step hides no new one in its last", async () => {
  const scripts = { test: 'node lint.js && node --test' };
  const dir = npmCalculator({
    'package.json': { scripts },
    'lint.js': "console.log('calc.js:1: too short'); process.exit(1)",
  });
  const { run, prompts } = await runIn(rehearsal, dir, writingInTurn(BREAKS_ADD, WORK));

  expect(prompts()[1]).toContain('These are new:\n- adds\n');
  expect(run.result).toBe('SUCCESS');
});

test('a check that prints 70 MB has a result in the middle of that counted', async () => {
  const flood = `yes 'GET /orders 200 in 3 ms' | head -c 35000000; echo`;
  const dir = calculator({ 'zeus.config.json': { check: `${flood}; node --test; code=$?; ${flood}; exit $code` } });
  const { id } = await rehearsal.start(milestoneIn(dir, scriptedAgent({ implementer: writingInTurn(BREAKS_ADD) })));
  const failure = () => rehearsal.events(id).find(({ type, ok }) => type === 'check' && !ok);
  await rehearsal.until(id, failure);
  expect(failure().output).toContain('test "adds" failed');
});

test('a test that the source makes vanish is a change that needs a ruling', async () => {
  const table = `${testsOf({})}for (const name of Object.keys(c)) test(name + ' is a function', () => assert.ok(c[name].call));`;
  const dir = calculator({ 'calc.js': `${ADD}exports.neg = (a) => -a;\n`, 'test/table.test.js': table });
  const { run, agent } = await runIn(rehearsal, dir, writingInTurn(WORK));

  expect(agent.turns('architect')[0].prompt).toContain('neg is a function');
  expect(run.tasks[0].status).toBe('failed');
});

test.each([
  ['', 0],
  ['c.add = () => 3;\n', 1],
])(
  'new code that only its new test covers needs no ruling, unless an old test fails too: %j',
  async (prop, rulings) => {
    const demand = `const fs = require('fs');
    if (require('./calc.js').double && !fs.readFileSync('test/add.test.js', 'utf8').includes('double'))
      process.exitCode = console.log('ERROR: Coverage for lines (50%) does not meet global threshold (100%)') ?? 1;`;
    const check = 'node --test; tests=$?; node demand.js && exit $tests';
    const dir = calculator({ 'zeus.config.json': { check }, 'demand.js': demand });
    const work = {
      'calc.js': (prop ? ADD.replace('+', '-') : ADD) + DOUBLE,
      'test/add.test.js': testsOf({ adds: 'c.add(1, 2) === 3', doubles: 'c.double(2) === 4' }) + prop,
    };
    const { run, agent } = await runIn(rehearsal, dir, writingInTurn(work), { limits: { attempts: 1, retries: 0 } });
    const asked = agent.turns('architect').filter(({ prompt }) => prompt.includes('only with its changes'));
    expect([Math.min(asked.length, 1), run.result === 'SUCCESS']).toEqual([rulings, !prop]);
  },
);

test('a flaky test costs no turn, and is reported', async () => {
  const once = `!c.double || !require('fs').mkdirSync(${JSON.stringify(join(OPEN, 'flaked'))}, { recursive: true })`;
  const { run } = await runIn(
    zeus(),
    calculator({ 'test/flaky.test.js': testsOf({ wobbles: once }) }),
    writingInTurn(WORK),
  );

  expect(run).toMatchObject({ result: 'SUCCESS', agentCalls: 1, remarks: ['Flaky, and blamed on no task: wobbles'] });
  expect(await zeus().report(run.id)).toContain('Flaky, and blamed on no task: wobbles');
});

test('a person can land failing work anyway, and the report says so', async () => {
  const dir = calculator();
  const { run: asked } = await runIn(rehearsal, dir, writingInTurn(BREAKS_ADD), { oversight: 'ask' });
  expect(openDecision(asked).default).not.toBe('land_anyway');
  const run = await rehearsal.answer(asked, 'land_anyway');

  expect(run).toMatchObject({ result: 'PARTIAL', tasks: [{ status: 'completed' }] });
  expect(evidenceOf(run).strength).toBe('contradicted');
  expect(rehearsal.report(run.id)).toContain('You accepted task 1-1 although "node --test" failed.');
});

test('a base is measured once, for all tasks and for a later run', async () => {
  const log = join(OPEN, 'measured');
  const check = `if ls *.txt; then node --test; else echo base >>${log}; node --test; fi`;
  const dir = calculator({ 'zeus.config.json': { check }, 'milestone.md': '- [ ] Write a.txt\n- [ ] Write b.txt\n' });
  const implementer = ({ task, write }) => write({ [`${task}.txt`]: task });
  const { run } = await runIn(zeus(), dir, implementer);
  await zeus().api('DELETE', `/runs/${run.id}`);
  const { run: later } = await runIn(zeus(), writeFiles(dir, { 'milestone.md': '- [ ] Write c.txt\n' }), implementer);

  expect([run, later].map(({ tasks }) => tasks.filter(({ status }) => status === 'completed').length)).toEqual([2, 1]);
  expect(read(log)).toBe('base\n');
});

test('unittest behind a Makefile names its tests, and their own processes are as they are by hand', async () => {
  const tests = `import os, sys, unittest
class Calc(unittest.TestCase):
    def test_old(self):
        self.assertEqual(1, 2)
    def test_paths(self):
        self.assertEqual(os.environ["PYTHONPATH"], "own")
        self.assertTrue(sys.is_customised)
`;
  const dir = repository({
    'zeus.config.json': { check: 'make test', env: { PYTHONPATH: 'own' } },
    Makefile: 'test:\n\tpython3 -m unittest\n',
    'own/sitecustomize.py': 'import sys\nsys.is_customised = True\n',
    'test_calc.py': tests,
    'milestone.md': '- [ ] Write notes\n  - File: `NOTES.md`\n',
  });
  const { run } = await runIn(rehearsal, dir, writingInTurn({ 'NOTES.md': 'Notes\n' }));
  expect(run.checks).toMatchObject([{ standing: 'old', failures: [expect.stringMatching(/^test_old /)] }]);
  expect(run.result).toBe('SUCCESS');
});
