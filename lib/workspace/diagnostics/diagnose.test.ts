// The samples are what tsc 7, ESLint 9, Biome 2, Vitest 4, Jest 29 and Node 20 printed for a small broken project.
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { read, tempDir, writeFiles } from '../../../e2e/support/sandbox.ts';
import { diagnose } from './diagnose.ts';
import { failedTestsIn } from './failed-tests.ts';
import { placesIn } from './places.ts';

const sample = (name) => read(import.meta.dirname, 'samples', `${name}.txt`);
const TYPE_ERRORS = [
  ['src/cart.ts', 2, "TS2322: Type 'number' is not assignable to type 'string'."],
  ['src/cart.ts', 3, "TS2322: Type 'string' is not assignable to type 'number'."],
];

test.for([
  ['tsc', TYPE_ERRORS],
  ['tsc-pretty', TYPE_ERRORS],
  [
    'eslint',
    [
      ['/project/src/lint.js', 2, "no-debugger: Unexpected 'debugger' statement"],
      ['/project/src/lint.js', 3, "no-undef: 'b' is not defined"],
    ],
  ],
  [
    'biome',
    [
      ['src/lint.js', 2, 'lint/suspicious/noDebugger: This is an unexpected use of the debugger statement.'],
      ['src/lint.js', 3, 'lint/suspicious/noDoubleEquals: Using == may be unsafe if you are relying on type coercion.'],
    ],
  ],
])('the places in the output of %s', ([name, places]) => {
  expect(placesIn(sample(name)).map(Object.values)).toEqual(places);
  expect(failedTestsIn(sample(name))).toEqual([]);
});

test.for([
  ['vitest', 'src/cart.test.js', [3, 6]],
  ['jest', 'src/cart.test.js', [3, 6]],
  ['node-tap', '/project/src/node.js', [4, 7]],
  ['node-spec', '/project/src/node.js', [4, 7]],
])('the failed tests in the output of %s', ([name, file, lines]) => {
  expect(failedTestsIn(sample(name))).toMatchObject([
    { name: expect.stringMatching(/adds prices$/), expected: '3', actual: '2', file, line: lines[0] },
    {
      name: expect.stringMatching(/lists items$/),
      expected: expect.stringMatching(/a"?: ?2/),
      actual: expect.stringMatching(/a"?: ?1/),
      file,
      line: lines[1],
    },
  ]);
  expect(placesIn(sample(name))).toEqual([]);
});

test('each place comes with the code around it, but only from inside the project', async () => {
  const root = writeFiles(tempDir(), { 'src/cart.ts': 'one\r\ntwo\r\nthree\r\n' });
  symlinkSync(join(writeFiles(tempDir(), { secret: 'hidden' }), 'secret'), join(root, 'link.ts'));
  const { output } = await diagnose(root, `${sample('tsc')}link.ts(1,1): error TS1: x`);

  expect(output).toContain(
    "src/cart.ts:2: TS2322: Type 'number' is not assignable to type 'string'.\n  1 | one\n> 2 | two\n  3 | three",
  );
  expect(output).not.toContain('hidden');
});

test('unknown output falls back to its tail', async () => {
  const { output } = await diagnose(tempDir(), `start${'.'.repeat(20_000)}make: *** [all] Error 1`);
  expect(output).toMatch(/^\.{1000,6000}make: \*\*\* \[all\] Error 1$/);
});
