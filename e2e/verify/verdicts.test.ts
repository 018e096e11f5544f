import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { rehearsal } from '../support/rehearsal.ts';
import { commitAll } from '../support/repositories.ts';
import { git, read, writeFiles } from '../support/sandbox.ts';
import { scriptedAgent } from '../support/scripted-agent.ts';
import { BREAKING, HEAD, HOLLOW, PRICE, shopWith, TAX, TAXED, testing } from '../support/shop.ts';

const verify = (dir, request = {}) => rehearsal.build({ kind: 'verify', dir, ...request });
const placesOf = ({ verify: { remarks } }) =>
  remarks.map(({ weight, file, line }) => [weight, file, line].filter(Boolean).join(' '));

const ROUND = { 'src/round.js': 'exports.round = (n) => Math.round(n);\n' };
const LABEL = {
  'src/label.js': "exports.label = (n) => n + ' won';\n",
  'test/golden/label.txt': '3 won',
  'test/label.test.js': testing(
    'labels',
    "assert.equal(require('../src/label.js').label(3), fs.readFileSync('test/golden/label.txt', 'utf8'))",
  ),
};
const REFACTORING = { refactoring: true };

test.each([
  ['a stub with no test', { 'src/price.js': `${PRICE}exports.tax = () => { throw 'todo'; };\n` }, /has no test/],
  ['a test that only imports', { ...HOLLOW, 'test/tax.test.js': testing('loads', 'p.tax') }, /price.js:2: .* tax /],
  ['a test that it is a function', HOLLOW, /price.js:2: No test notices when tax is taken out/],
  [
    'a golden file that was rewritten',
    { ...TAXED, 'src/label.js': "exports.label = () => 'undefined';\n", 'test/golden/label.txt': 'undefined' },
    /golden\/label.txt.* was rewritten/,
  ],
  [
    'a comment that its test looks for',
    {
      'src/price.js': `// never negative\n${PRICE}`,
      'test/sign.test.js': testing('says so', "assert.match(fs.readFileSync('src/price.js', 'utf8'), /never neg/)"),
    },
    /read them as text/,
  ],
  [
    'a refactoring of code that no test loads',
    { 'src/round.js': 'exports.round = (n) => Math.floor(n);\n' },
    /round/,
    REFACTORING,
  ],
  [
    'a test that is skipped',
    { ...TAXED, 'test/tax.test.js': TAXED['test/tax.test.js'].replace("test('", "test.skip('") },
    /its tests did not run\.$/,
  ],
  ['a rename that does nothing', { 'src/list.js': 'exports.rename = () => {};\n' }, /has no test/],
  [
    'a failing test that was dropped',
    { ...TAXED, 'src/price.js': BREAKING['src/price.js'] + TAX, 'test/price.test.js': HEAD },
    /"doubles" no longer runs/,
  ],
])('%s is not proved', async (_name, work, said, request = {}) => {
  const run = await verify(shopWith(work, { ...ROUND, ...LABEL }), request);
  expect(run).toMatchObject({ result: 'PARTIAL', agentCalls: 0 });
  expect(run.shortfalls.join('\n')).toMatch(said);
});

test.each([
  ['a test that passed', BREAKING, 'breaks test/price.test.js 5'],
  ['an import', { ...TAXED, 'src/pad.js': "\nrequire('left-pad');\n" }, 'breaks src/pad.js 2'],
])('a change that breaks %s fails, at its file and line', async (_name, work, place) => {
  const run = await verify(shopWith(work, { 'package.json': {} }));
  expect([run.result, placesOf(run)]).toEqual(['FAILED', [place]]);
});

test.each([
  ['a feature with a test of its result', TAXED, ['taxes']],
  [
    'a fix with a debug line that no test runs',
    {
      'src/price.js':
        'exports.price = (n) => {\n  if (process.env.DEBUG) console.log(n);\n  return Math.max(n, 0) * 2;\n};\n',
      'test/sign.test.js': testing('is never negative', 'assert.equal(p.price(-1), 0)'),
    },
    ['is never negative'],
  ],
  ['a refactoring of tested code', { 'src/price.js': PRICE.replace('n * 2', 'n + n') }, ['doubles'], REFACTORING],
  [
    'a document, a comment and a test',
    {
      'README.md': '# Shop\n',
      'src/price.js': `// In won.\n${PRICE}`,
      'test/zero.test.js': testing('zero', 'assert.equal(p.price(0), 0)'),
    },
    [],
  ],
  ['no change at all', {}, []],
])('%s is a success', async (_name, work, tests, request = {}) => {
  const run = await verify(shopWith(work), request);
  expect(run).toMatchObject({ result: 'SUCCESS', shortfalls: [], agentCalls: 0 });
  expect(run.verify.provedBy).toEqual(tests.map((name) => expect.stringContaining(name)));
});

test('a changed test and the risks are shown, and are no failure', async () => {
  const files = { 'docs/runbook.md': '# Run\n', 'migrations/0001_init.sql': 'create table a (id int);\n' };
  const dir = shopWith({ ...BREAKING, 'test/price.test.js': testing('doubles', 'assert.equal(p.price(2), 6)') }, files);
  rmSync(join(dir, 'docs/runbook.md'));
  writeFiles(dir, { 'migrations/0001_init.sql': 'create table b (id int);\n' });
  const run = await verify(dir);
  expect(run.result).toBe('SUCCESS');
  expect(placesOf(run)).toContain('note test/price.test.js 5');
  expect(run.risks.map(({ text }) => text).join('\n')).toMatch(
    /0001_init.sql[\s\S]*runbook.md|runbook[\s\S]*0001_init/,
  );
});

test('a failure that the base has too is not held against the change', async () => {
  const run = await verify(shopWith(TAXED, { 'test/old.test.js': testing('was failing', 'assert.ok(false)') }));
  expect(run).toMatchObject({ result: 'SUCCESS', checks: [{ standing: 'old' }] });
});

test('a branch is verified from where it left the default branch, with the checks of that', async () => {
  const dir = shopWith({});
  git(dir, 'switch', '-c', 'cheaper');
  commitAll(writeFiles(dir, { ...BREAKING, 'zeus.config.json': { check: 'true' } }));
  git(dir, 'switch', 'main');
  const base = git(dir, 'rev-parse', 'HEAD');
  commitAll(writeFiles(dir, { 'README.md': '# Later\n' }));
  git(dir, 'switch', 'cheaper');

  const run = await verify(dir, { ref: 'cheaper' });
  expect(run).toMatchObject({ result: 'FAILED', verify: { base, onto: 'main' }, checks: [{ command: 'node --test' }] });
  expect(run.verify.remarks.at(-1).text).toContain('zeus.config.json');
  expect((await verify(dir, { ref: 'main~1..main' })).result).toBe('SUCCESS');
  await expect(verify(dir, { ref: 'cheeper' })).rejects.toThrow('cheeper is no branch');
});

test("a review gets the commit messages as the request, and the reviewer's claims and tests count", async () => {
  const dir = shopWith({});
  git(dir, 'switch', '-c', 'tax');
  writeFiles(dir, { ...TAXED, 'src/price.js': `${PRICE}exports.tax = (n) => (n === 10 ? 1 : 0);\n` });
  commitAll(dir, 'Add a tax of ten percent, and a fee of three');
  const agent = scriptedAgent({
    reviewer({ write, verdict }) {
      write({ 'test/more.test.js': testing('taxes 200', 'assert.equal(p.tax(200), 20)') });
      const claims = [
        { quote: 'Add a tax of ten percent', tests: ['taxes'] },
        { quote: 'a fee of three', tests: [] },
      ];
      verdict({
        findings: [{ severity: 'major', file: 'src/price.js', line: 2, issue: 'Only 10.', fix: 'Divide.' }],
        claims,
      });
    },
  });
  const run = await verify(dir, { ...agent.request, review: true });
  expect(agent.turns().map(({ role }) => role)).toEqual(['reviewer']);
  expect(agent.turns()[0].prompt).toContain('Add a tax of ten percent, and a fee of three');
  expect(run.result).toBe('PARTIAL');
  expect(run.shortfalls.join('\n')).toMatch(/src\/price.js:2: .*Only 10/);
});

test('a fix goes on a branch of its own, and the verdict is on the change with its fix', async () => {
  const dir = shopWith(HOLLOW);
  const agent = scriptedAgent({
    implementer: ({ write }) => write(TAXED),
    architect: ({ verdict }) => verdict({ verdict: 'APPROVED', notes: 'It asserts more.' }),
  });
  const run = await verify(dir, { ...agent.request, fix: true, description: 'Add a tax of ten percent' });
  expect(agent.turns('implementer')[0].prompt).toMatch(/ten percent[\s\S]*No test notices when tax/);
  expect(run).toMatchObject({ result: 'SUCCESS', verify: { isFixed: true }, canApply: true });
  expect(git(dir, 'show', `${run.branch}:src/price.js`)).toContain(TAX.trim());
  expect(read(dir, 'src/price.js')).toBe(HOLLOW['src/price.js']);
});
