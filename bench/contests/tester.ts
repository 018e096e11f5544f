// The scripted tester of a tie: it writes a test for each of its cases on which the solutions in its prompt differ.
import { readFileSync, writeFileSync } from 'node:fs';
import type { tieBreakFor } from './entries.ts';

const { name, cases, solutions }: ReturnType<typeof tieBreakFor> = JSON.parse(
  readFileSync(process.argv[2] ?? '', 'utf8'),
);
const prompt = readFileSync(0, 'utf8');
const shown = solutions.filter(({ code }) => prompt.includes(` = ${code};`));

const tests = cases.flatMap(({ index, input, isMisled, expected }) => {
  const results = new Set(shown.map((one) => one.results[index]));
  if (results.size < 2) return [];
  const asserted = isMisled ? [...results].find((result) => result !== expected) : expected;
  const holds = `assert.equal(JSON.stringify(lib.${name}(...${JSON.stringify(input)})), ${JSON.stringify(asserted)})`;
  return `test('${isMisled ? 'instance' : 'case'} ${index}, again', () => ${holds});`;
});
const head = "const [test, assert, lib] = [require('node:test'), require('node:assert'), require('./lib.js')];";
if (tests.length > 0) writeFileSync('more.test.js', [head, ...tests].join('\n'));
