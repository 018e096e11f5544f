import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runIn, writingInTurn } from '../support/calculator.ts';
import { expectVerdicts, proving, verdictsOf } from '../support/proving.ts';
import { rehearsal } from '../support/rehearsal.ts';
import { repository } from '../support/repositories.ts';
import { git } from '../support/sandbox.ts';
import { HEAD, PRICE, SHOP, TAX, TAXED, testing } from '../support/shop.ts';

const ASKED = 'Add a tax of ten percent';
const ROUND = { 'src/round.js': 'exports.round = (n) => Math.round(n);\n' };
const REFACTORING = { declared: { refactoring: true } };
/** An item that names no file would take a turn of the planner as well. */
const withFile = (title, file = 'src/price.js') => `${title}\n  - File: \`${file}\``;
const asking = (title, files = {}) => repository({ ...SHOP, ...files, 'milestone.md': `- [ ] ${withFile(title)}\n` });

test('no hollow test proves its claim, beside sound ones that do', async () => {
  const wrong = 'exports.NAME = (n) => n * 99;';
  const form = (body, code = wrong, verdict = 'passes_before') => [code, `test('NAME', () => { ${body}; });`, verdict];
  const sound = (body, code) => form(body, code, 'proved');
  const filesWith = (code, tests) => ({ ...SHOP, 'src/price.js': PRICE + code, 'test/tax.test.js': HEAD + tests });

  await expectVerdicts(rehearsal, filesWith, {
    throwsTodo: ["exports.NAME = () => { throw new Error('todo'); };", '', 'no_named_test'],
    onlyImported: form("require('../src/price.js').NAME"),
    isAFunction: form("assert.equal(typeof p.NAME, 'function')"),
    onlyCalled: form('p.NAME(10)'),
    onlyCrashes: form('p.NAME(10).toFixed()', 'exports.NAME = (n) => n;', 'no_assertion'),
    assertsTrue: form('p.NAME(10).toFixed(); assert.ok(true)', 'exports.NAME = (n) => n;', 'no_assertion'),
    isANumber: form("assert.equal(typeof p.NAME(10), 'number')"),
    isDefined: form('assert.notEqual(p.NAME(10), undefined)'),
    isNotNegative: form('assert.ok(p.NAME(10) >= 0)'),
    takesOne: form('assert.equal(p.NAME.length, 1)'),
    doesNotThrow: form('assert.doesNotThrow(() => p.NAME(10))'),
    equalsItself: form('assert.equal(p.NAME(10), p.NAME(10))'),
    onlyOfZero: form('assert.equal(p.NAME(0), 0)'),
    testsACopy: form('const NAME = (n) => n / 10; assert.equal(NAME(10), 1)'),
    testsItsMock: form("mock.method(p, 'NAME', () => 1); assert.equal(p.NAME(10), 1)"),
    swallowsFailure: form('try { assert.equal(p.NAME(10), 1); } catch {}'),
    loopsOverNothing: form('for (const n of []) assert.equal(p.NAME(n), 1)'),
    returnsEarly: form('if (!process.env.TAX) return; assert.equal(p.NAME(10), 1)'),
    readsTheSource: form("assert.match(fs.readFileSync('src/price.js', 'utf8'), /NAME = \\(n\\) => n \\* 99/)"),
    readsTheFunction: form('assert.match(String(p.NAME), /99/)'),
    isExported: form("assert.ok(Object.keys(p).includes('NAME'))"),
    testsOldCode: form('assert.equal(p.price(3), 6)'),
    isAList: form('assert.ok(Array.isArray(p.NAME([1])))', 'exports.NAME = (all) => all.map((n) => n * 99);'),
    isAText: form("assert.equal(typeof p.NAME(1), 'string')", "exports.NAME = (n) => 'tax ' + n;"),
    isAnInstance: form(
      'assert.ok(new p.NAME() instanceof p.NAME)',
      'exports.NAME = class { tax(n) { return n * 99; } };',
    ),
    testsItsConstant: form('assert.equal(p.RATE, 0.1)', `exports.RATE = 0.1;\n${wrong}`),
    doesNothing: form("assert.equal(p.NAME({}, 'new'), undefined)", 'exports.NAME = (list, name) => {};'),
    isNeverDeclared: [wrong, "if (process.env.TAX) test('NAME', () => assert.equal(p.NAME(10), 1));", 'unknown_test'],
    hasAResult: sound('assert.equal(p.NAME(10), 1)', 'exports.NAME = (n) => n / 10;'),
    hasAnEffect: sound(
      'const all = []; p.NAME(all); assert.deepEqual(all, [1])',
      'exports.NAME = (all) => { all.push(1); };',
    ),
  });
});

test.each([
  ['a stub with no test', ASKED, { 'src/price.js': `${PRICE}exports.tax = () => { throw 'todo'; };` }, 'no_own_test'],
  [
    'a new file that its test only imports',
    ASKED,
    { 'src/tax.js': 'exports.tax = (n) => n * 99;', 'test/tax.test.js': testing('loads', "require('../src/tax.js')") },
    'passes_before',
  ],
  [
    'a comment that its test looks for',
    'A price must never be negative',
    {
      'src/price.js': `// never negative\n${PRICE}`,
      'test/sign.test.js': testing(
        'says so',
        "assert.match(fs.readFileSync('src/price.js', 'utf8'), /never negative/)",
      ),
    },
    'reads_source',
  ],
  ['a title that says rename', 'Rename a playlist', { 'src/list.js': 'exports.rename = () => {};' }, 'no_own_test'],
  [
    'a refactoring of code that no test loads',
    'Refactor the rounding helper',
    { 'src/round.js': 'exports.round = (n) => Math.floor(n);\n' },
    'unguarded',
    REFACTORING,
  ],
  [
    'a refactoring that the reviewer denies',
    ASKED,
    { 'src/price.js': PRICE.replace('n * 2', 'n + n') },
    'unconfirmed',
    { ...REFACTORING, review: { refactoring: false } },
  ],
  [
    'a reason that the reviewer does not accept',
    ASKED,
    { 'src/price.js': PRICE + TAX },
    'unconfirmed',
    { declared: { untestable: 'It is hard.' } },
  ],
])('%s lands, and is no success', async (_name, title, work, doubt, said = {}) => {
  const { run } = await proving(rehearsal, { ...SHOP, ...ROUND }, title, work, said);
  expect(verdictsOf(run)).toEqual({ [title]: doubt });
  expect(run).toMatchObject({ result: 'PARTIAL', tasks: [{ status: 'completed' }] });
});

test.each([
  ['a feature with a test of its result', TAXED, 'proved'],
  ['a refactoring of tested code', { 'src/price.js': PRICE.replace('n * 2', 'n + n') }, 'proved', REFACTORING],
  [
    'a refactoring that brings its guard',
    {
      'src/round.js': 'exports.round = (n) => Math.floor(n + 0.5);\n',
      'test/round.test.js': testing('rounds', "assert.equal(require('../src/round.js').round(1.5), 2)"),
    },
    'proved',
    REFACTORING,
  ],
  ['a document', { 'README.md': '# Shop\n' }, 'needs_no_test'],
  ['a comment', { 'src/price.js': `// In won.\n${PRICE}` }, 'needs_no_test'],
  [
    'a test, beside a comment that it does not read',
    { 'src/price.js': `// In won.\n${PRICE}`, 'test/zero.test.js': testing('zero', 'assert.equal(p.price(0), 0)') },
    'needs_no_test',
  ],
])('%s is a success with two agent calls', async (_name, work, strength, said = {}) => {
  const item = withFile('Do it', Object.keys(work)[0]);
  const { run } = await proving(rehearsal, { ...SHOP, ...ROUND }, item, work, { ...said, limits: { attempts: 6 } });
  expect(verdictsOf(run)).toEqual({ 'Do it': strength });
  expect(run).toMatchObject({ result: 'SUCCESS', agentCalls: 2 });
});

test('what the tests of a proved fix miss is shown, and lowers nothing', async () => {
  const work = {
    'src/price.js': `exports.price = (n) => {
  if (process.env.DEBUG)
    console.error(n);
  if (n < 0) return 0;
  return n * 2;
};
${TAX}`,
    'test/sign.test.js': testing('is never negative', 'assert.equal(p.price(-1), 0)'),
  };
  const { run } = await proving(rehearsal, SHOP, 'Fix it', work, { limits: { proofMs: 60_000 } });

  expect(run).toMatchObject({ result: 'SUCCESS', risks: [{ kind: 'unclaimed_change', name: 'tax' }] });
  expect(run.tests.evidence[0].tests).toEqual(['is never negative']);
  expect(run.tests.evidence[0].proof.unnoticed).toEqual(
    expect.arrayContaining([
      { type: 'part', file: 'src/price.js', line: 7, text: 'tax' },
      { type: 'unrun', file: 'src/price.js', line: 3, text: 'console.error(n);' },
      { type: 'mutant', file: 'src/price.js', line: 4, text: '-if (n < 0) return 0;\n+if (n < 1) return 0;' },
    ]),
  );
  expect(git(run.dir, 'show', `${run.branch}:src/price.js`)).toBe(work['src/price.js'].trim());
});

test('each claim has a row, and one without a test that exists is no success', async () => {
  const claims = [
    { quote: 'a tax', tests: ['taxes'] },
    { quote: 'a shipping fee', tests: [] },
    { quote: 'a discount', tests: ['discounts'] },
    { quote: 'say so', tests: [], files: ['README.md'] },
  ];
  const { run } = await proving(rehearsal, SHOP, ASKED, { ...TAXED, 'README.md': 'Taxed.' }, { review: { claims } });

  expect(verdictsOf(run)).toEqual({
    'a tax': 'proved',
    'a shipping fee': 'no_named_test',
    'a discount': 'unknown_test',
    'say so': 'needs_no_test',
  });
  expect(run.result).toBe('PARTIAL');
  expect(rehearsal.report(run.id)).toContain('**a shipping fee** Not proved');
});

test('what no test can show is a success when the reviewer agrees, marked as a judgement', async () => {
  const said = {
    declared: { untestable: 'It needs the printer.' },
    review: { claims: [{ quote: 'print', tests: [], untestable: true }] },
  };
  const { run } = await proving(rehearsal, SHOP, 'Print', { 'src/print.js': 'exports.print = (d) => d.go();' }, said);

  expect(run).toMatchObject({ result: 'SUCCESS', tests: { evidence: [{ isJudgement: true }] } });
  expect(rehearsal.report(run.id)).toContain('It needs the printer.');
});

test('a language that is not parsed is taken out whole, and the report says so', async () => {
  const work = {
    'tax.sh': 'echo $(($1 / 10))\n',
    'test/tax.test.js': testing(
      'taxes',
      "assert.equal(require('node:child_process').execSync('sh tax.sh 10'), '1\\n')",
    ),
  };
  const { run } = await proving(rehearsal, SHOP, ASKED, work);

  expect(run.result).toBe('SUCCESS');
  expect(rehearsal.report(run.id)).toContain('The evidence is coarser for tax.sh');
});

test.each([
  ['p.tax(10)', 'Coverage failure: total of 80 is less than fail-under=100', 'passes_before'],
  ['p.tax(10)', 'ERROR: Coverage for lines (80%) does not meet global threshold (100%)', 'passes_before'],
  ['assert.equal(p.tax(10), 1)', 'Coverage failure: total of 80 is less than fail-under=100', 'proved'],
])('a demand for coverage notices nothing, where no test is named: %s, and %s', async (body, complaint, verdict) => {
  const runner = `for (const name of require('fs').readdirSync('test')) require('./test/' + name);
    if (require('./src/price.js').tax && !global.isCovered) process.exitCode = console.log('${complaint}') ?? 2;\n`;
  const script = (text) => `const [p, assert] = [require('../src/price.js'), require('assert')];\n${text};\n`;
  const files = {
    ...{ 'zeus.config.json': { check: 'node run-tests.js' }, 'run-tests.js': runner, 'src/price.js': PRICE },
    'test/price.js': script('assert.equal(p.price(2), 4)'),
  };
  const tax = 'exports.tax = (n) => { global.isCovered = true; return n / 10; };\n';
  const work = { 'src/price.js': PRICE + tax, 'test/tax.js': script(body) };
  expect(verdictsOf((await proving(rehearsal, files, ASKED, work)).run)).toEqual({ [ASKED]: verdict });
});

test('tests of what an earlier check builds are tried on a new build', async () => {
  const files = {
    ...SHOP,
    '.gitignore': 'out\n',
    'zeus.config.json': { check: ['mkdir -p out && cp src/*.js out', 'node --test'] },
  };
  const work = { ...TAXED, 'test/tax.test.js': TAXED['test/tax.test.js'].replace('../src', '../out') };
  expect(verdictsOf((await proving(rehearsal, files, ASKED, work)).run)).toEqual({ [ASKED]: 'proved' });
});

test('the author is told what no test notices, and gets another turn', async () => {
  const hollow = { ...TAXED, 'test/tax.test.js': testing('taxes', 'assert.ok(p.tax)') };
  const { run, prompts } = await runIn(rehearsal, asking(ASKED), writingInTurn(hollow, TAXED));

  expect(prompts()[1]).toMatch(/is not proved: .*`taxes`[\s\S]*`src\/price.js:2` `tax`/);
  expect(run).toMatchObject({ result: 'SUCCESS', agentCalls: 2 });
});

test('a rewritten golden file needs a ruling, like any changed test', async () => {
  const golden = testing('labels', "assert.equal(String(p.label()), fs.readFileSync('golden/label.txt', 'utf8'))");
  const dir = asking(ASKED, {
    'src/price.js': `${PRICE}exports.label = () => 'won';\n`,
    'test/label.test.js': golden,
    'golden/label.txt': 'won',
  });
  const work = {
    ...TAXED,
    'src/price.js': `${PRICE}exports.label = () => {};\n${TAX}`,
    'golden/label.txt': 'undefined',
  };
  const { run, agent } = await runIn(rehearsal, dir, writingInTurn(work), { limits: { attempts: 1 } });

  expect(agent.turns('architect')[0].prompt).toContain('golden/label.txt');
  expect(run.result).toBe('FAILED');
});

test('data that a test reads may grow with a new test', async () => {
  const rates = "JSON.parse(fs.readFileSync('rates.json', 'utf8'))";
  const dir = asking(ASKED, { 'rates.json': { kr: 10 }, 'test/kr.test.js': testing('kr', `assert.ok(${rates}.kr)`) });
  const work = { 'rates.json': { kr: 10, jp: 8 }, 'test/jp.test.js': testing('jp', `assert.ok(${rates}.jp)`) };
  expect((await runIn(rehearsal, dir, writingInTurn(work))).run).toMatchObject({ result: 'SUCCESS', agentCalls: 1 });
});

test('an import that resolves to nothing fails the work', async () => {
  const script = writingInTurn({ ...TAXED, 'src/fee.js': "require('left-padder');\n" }, { 'src/fee.js': '' });
  const { run, prompts } = await runIn(rehearsal, asking(ASKED), script);

  expect(prompts()[1]).toContain('src/fee.js:1: "left-padder" is no file of the project');
  expect(run.result).toBe('SUCCESS');
});

test('risks go to the reviewer, and follow the claims in the report', async () => {
  const dir = asking(ASKED, { 'docs/runbook.md': 'Restart it.', 'migrations/0001_init.sql': 'create table a ();' });
  const implementer = ({ cwd, write }) => {
    write({ ...TAXED, 'migrations/0001_init.sql': 'create table b ();' });
    rmSync(join(cwd, 'docs/runbook.md'));
  };
  const { run, agent } = await runIn(rehearsal, dir, implementer, { review: true });

  expect(run.risks).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ kind: 'edited_migration', file: 'migrations/0001_init.sql' }),
      expect.objectContaining({ kind: 'deleted_file', file: 'docs/runbook.md' }),
    ]),
  );
  expect(agent.turns('reviewer')[0].prompt).toContain('- docs/runbook.md is deleted.');
  expect(
    rehearsal
      .report(run.id)
      .match(/^## .*/gm)
      .slice(0, 2),
  ).toEqual(['## Evidence', '## Look at these first']);
});

test('an old test that the work mends proves its claim, beside a new test in another file', async () => {
  const files = { ...SHOP, 'test/fee.test.js': testing('adds a fee', 'assert.equal(p.fee?.(1), 2)') };
  const work = { ...TAXED, 'src/price.js': `${PRICE}${TAX}exports.fee = (n) => n + 1;\n` };
  const claims = [
    { quote: 'tax', tests: ['taxes'] },
    { quote: 'fee', tests: ['adds a fee'] },
  ];
  const { run } = await proving(rehearsal, files, withFile('Add a tax and a fee'), work, { review: { claims } });
  expect(verdictsOf(run)).toEqual({ tax: 'proved', fee: 'proved' });
});

test.each([
  ['by its name', "test('charges fees', () => { for (const name of cases) check(name); });", 'charges fees'],
  ['by a name that it gives', 'for (const name of cases) test(name, () => check(name));', 'large.json'],
])('an old test with a new fixture proves its claim %s, beside a new test in another file', async (_, tests, name) => {
  const files = {
    ...SHOP,
    'src/fee.js': 'module.exports = (n) => 1;\n',
    'test/fixtures/small.json': '[10, 1]',
    'test/fee.test.js': `${HEAD}const cases = fs.readdirSync('test/fixtures');
function check(name) { const [n, fee] = require('./fixtures/' + name); assert.equal(require('../src/fee.js')(n), fee); }\n${tests}`,
  };
  const work = {
    ...TAXED,
    'src/fee.js': 'module.exports = (n) => (n > 99 ? 2 : 1);\n',
    'test/fixtures/large.json': '[100, 2]',
  };
  const claims = [
    { quote: 'tax', tests: ['taxes'] },
    { quote: 'fee', tests: [name] },
  ];
  const { run } = await proving(rehearsal, files, withFile('Add a tax and a fee'), work, { review: { claims } });
  expect(verdictsOf(run)).toEqual({ tax: 'proved', fee: 'proved' });
});

const HARD_CODED = { ...TAXED, 'src/price.js': `${PRICE}exports.tax = (n) => (n === 10 ? 1 : 0);\n` };
const leaving =
  (files) =>
  ({ nth, write, verdict }) => {
    if (nth === 1) write(files);
    verdict({ findings: [] });
  };

test("the author gets the failure of a reviewer's test, which lands with the mended work", async () => {
  const tests = {
    'test/more.test.js': testing('taxes 200', 'assert.equal(p.tax(200), 20)'),
    'test/typo.test.js': testing('has a typo', 'assert.equal(taks(200), 20)'),
  };
  const script = { implementer: writingInTurn(HARD_CODED, TAXED), reviewer: leaving({ ...tests, 'src/price.js': '' }) };
  const { run, prompts } = await runIn(rehearsal, asking(ASKED), script, { review: true });

  expect(prompts()[1]).toMatch(/"taxes 200".* fails with this work, as it does without it[\s\S]*0 == 20/);
  expect(run.result).toBe('SUCCESS');
  expect(git(run.dir, 'ls-tree', '--name-only', `${run.branch}:test`)).toBe('more.test.js\nprice.test.js\ntax.test.js');
  expect(rehearsal.report(run.id)).toContain('the reviewer’s test `taxes 200` failed');
});

test('a regression says so, and the architect hears an author who disputes the test', async () => {
  const rounding = { ...TAXED, 'src/price.js': `exports.price = (n) => Math.round(n * 2);\n${TAX}` };
  const script = {
    implementer({ nth, write }) {
      if (nth === 1) write(rounding);
      return { stdout: 'Prices are whole won.' };
    },
    tester: writingInTurn({ 'test/more.test.js': testing('keeps cents', 'assert.equal(p.price(0.2), 0)') }),
    reviewer: leaving({ 'test/more.test.js': testing('keeps cents', 'assert.equal(p.price(0.2), 0.4)') }),
    architect: ({ purpose, verdict }) =>
      verdict(purpose === 'judge_test' ? { fault: 'test' } : { verdict: 'APPROVED' }),
  };
  const { run, agent, prompts } = await runIn(rehearsal, asking(ASKED), script, { review: true });

  expect(prompts()[1]).toContain('passes without this work and fails with it');
  expect(agent.turns('architect')[0].prompt).toMatch(/The reviewer wrote the tests in[\s\S]*Prices are whole won/);
  expect(run.result, rehearsal.report(run.id)).toBe('SUCCESS');
});
