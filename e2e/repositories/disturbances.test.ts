// Tests that fail for a cause other than the code: what their last run has left, another program, or chance.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { proving, verdictsOf } from '../support/proving.ts';
import { rehearsal } from '../support/rehearsal.ts';
import { tempDir, writeFiles } from '../support/sandbox.ts';
import { HOLLOW, PRICE, SHOP, shopWith, TAXED, testing } from '../support/shop.ts';

const ASKED = 'Add a tax of ten percent\n  - File: `src/price.js`';
const FILES = { ...SHOP, '.gitignore': 'data\n', 'users.json': '[]' };

/** The work, with code at the start of its test. `runs` counts: the checks are 1, and the first trial is 2. */
function beginningWith(work, code) {
  const log = JSON.stringify(join(writeFiles(tempDir(), { log: '' }), 'log'));
  const start = `async () => {
    const listen = (port) => require('events').once(require('net').createServer().listen(port).unref(), 'listening');
    fs.appendFileSync(${log}, '.');
    const runs = fs.readFileSync(${log}).length;
    ${code};`;
  return { ...work, 'test/tax.test.js': work['test/tax.test.js'].replace('() => {', start) };
}

const takenIf = (condition) => `if (${condition}) await listen(4000); await listen(4000)`;
const slowIf = (condition) => `if (${condition}) throw new Error('Timed out after 5000 ms')`;
const MAKES_FOLDER = "fs.mkdirSync('data')";
const ADDS_USER = `assert.equal(fs.readFileSync('users.json', 'utf8'), '[]'); fs.writeFileSync('users.json', '[1]')`;

test.each([
  ['finds its port taken for a moment', takenIf('runs === 3')],
  ['times out while the machine is busy', slowIf('runs === 3 || runs === 4')],
  ['fails by chance', 'assert.notEqual(runs, 3)'],
  ['finds the ignored folder that its last run made', MAKES_FOLDER],
  ['finds what its last run wrote into a tracked file', ADDS_USER],
])('a hollow test proves nothing where it %s', async (_, code) => {
  const { run } = await proving(rehearsal, FILES, ASKED, beginningWith(HOLLOW, code));
  expect(Object.values(verdictsOf(run))).toEqual(['passes_before']);
});

test.each([
  ['is first tried while its port is taken', takenIf('runs === 2')],
  ['is first tried while the machine is busy', slowIf('runs === 2')],
  ['fails on a port that only the old code takes', takenIf('p.tax(10) !== 1')],
  ['times out on the old code', slowIf('p.tax(10) !== 1')],
])('a sound test proves its claim where it %s', async (_, code) => {
  const { run } = await proving(rehearsal, FILES, ASKED, beginningWith(TAXED, code));
  expect(Object.values(verdictsOf(run))).toEqual(['proved']);
});

test('a test that fails by chance does not guard a refactoring', async () => {
  const isFirstTime = `fs.mkdirSync(${JSON.stringify(join(tempDir(), 'failed'))}, { recursive: true })`;
  const idle = { 'test/price.test.js': testing('loads', `assert.ok(p.price(2) === 4 || !${isFirstTime})`) };
  const work = { 'src/price.js': PRICE.replace('n * 2', 'n + n') };
  const { run } = await proving(rehearsal, { ...SHOP, ...idle }, ASKED, work, { declared: { refactoring: true } });
  expect(Object.values(verdictsOf(run))).toEqual(['unguarded']);
});

test('a test that fails until it has recorded its own expected value is not excused as flaky', async () => {
  const records = `const isNew = !fs.existsSync('tax.golden'); fs.writeFileSync('tax.golden', '1'); assert.ok(!isNew)`;
  const { run } = await proving(rehearsal, FILES, ASKED, beginningWith(TAXED, records));
  expect([run.result, run.remarks]).toEqual(['FAILED', []]);
});

test('a sound test that passes only once in a checkout proves a verified change', async () => {
  const dir = shopWith(beginningWith(TAXED, `${MAKES_FOLDER}; ${ADDS_USER}`), FILES);
  expect((await rehearsal.build({ kind: 'verify', dir })).result).toBe('SUCCESS');
});
