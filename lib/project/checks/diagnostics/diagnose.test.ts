// The samples are what these printed for a small broken project: tsc 7, ESLint 9, Biome 2, Vitest 4, Jest 29, Node 20,
// JDK 17 under Maven 3.8 and Gradle 9, Python 3.11 with pytest 9 and mypy 2, and Go 1.26.
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { read, tempDir, writeFiles } from '../../../../e2e/support/sandbox.ts';
import { complaintsIn, diagnose } from './diagnose.ts';

const sample = (name) => read(import.meta.dirname, 'samples', `${name}.txt`);
const placesIn = (output) =>
  complaintsIn(output).flatMap(({ test, file, line, message }) => (test ? [] : [[file, line, message]]));
const failedTestsIn = (output) => complaintsIn(output).filter(({ test }) => test);
const TYPE_ERRORS = [
  ['src/cart.ts', 2, "TS2322: Type 'number' is not assignable to type 'string'."],
  ['src/cart.ts', 3, "TS2322: Type 'string' is not assignable to type 'number'."],
];

test.for([
  ['tsc', TYPE_ERRORS],
  ['tsc-pretty', TYPE_ERRORS],
  [
    'javac-maven',
    [
      [
        '/project/src/main/java/shop/Product.java',
        7,
        'cannot find symbol\n  symbol:   method cost()\n  location: variable product of type shop.Product',
      ],
    ],
  ],
  [
    'javac',
    [
      [
        '/project/src/main/java/shop/Product.java',
        7,
        'cannot find symbol\n  symbol:   method cost()\n  location: variable product of type Product',
      ],
    ],
  ],
  ['mypy', [['app/text.py', 6, 'Incompatible return value type (got "str", expected "int")  [return-value]']]],
  ['compileall', [['app/bad.py', 1, 'SyntaxError: invalid syntax']]],
  ['pytest-import', [['tests/test_b.py', 1, "ModuleNotFoundError: No module named 'nothing'"]]],
  ['go-build', [['store/store.go', 14, 'undefined: cod']]],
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
  ['biome-format', [['cart.js', null, 'cart.js is not formatted as Biome would.']]],
])('the places in the output of %s', ([name, places]) => {
  expect(placesIn(sample(name))).toEqual(places);
  expect(failedTestsIn(sample(name))).toEqual([]);
});

test.for([
  ['vitest', 'src/cart.test.js', [3, 6]],
  ['jest', 'src/cart.test.js', [3, 6]],
  ['node-tap', '/project/src/node.js', [4, 7]],
  ['node-spec', '/project/src/node.js', [4, 7]],
])('the failed tests in the output of %s', ([name, file, lines]) => {
  expect(failedTestsIn(sample(name))).toMatchObject([
    { test: expect.stringMatching(/adds prices$/), expected: '3', actual: '2', file, line: lines[0] },
    {
      test: expect.stringMatching(/lists items$/),
      expected: expect.stringMatching(/a"?: ?2/),
      actual: expect.stringMatching(/a"?: ?1/),
      file,
      line: lines[1],
    },
  ]);
  expect(placesIn(sample(name))).toEqual([]);
});

const JUNIT = (database, prices) => [
  [database, 'shop/ShopTest.java', 19, null, null],
  [prices, 'shop/ShopTest.java', 12, '8', '7'],
];

test.for([
  ['surefire', JUNIT('shop.ShopTest.hasAnEmptyDatabase', 'shop.ShopTest.addsPrices')],
  ['gradle', JUNIT('ShopTest > hasAnEmptyDatabase()', 'ShopTest > addsPrices()')],
  [
    'pytest',
    [
      ['test_title_is_the_first_line', 'tests/test_text.py', 5, "'Milk'", "'Milk\\nand eggs'"],
      ['TestCount.test_counts_words', 'app/text.py', 6, null, null],
    ],
  ],
  [
    'unittest',
    [['test_adds_prices (tests.test_u.CartTest.test_adds_prices)', '/project/tests/test_u.py', 6, '3', '2']],
  ],
  [
    'go-test',
    [
      ['TestFind', 'store_test.go', 8, '"/a"', '"/ax"'],
      ['TestCodes/length', 'store_test.go', 14, '6', '8'],
      ['TestNil', '/project/store/store_test.go', 20, null, null],
    ],
  ],
])('the name, place and values of each failed test in the output of %s', ([name, tests]) => {
  const found = complaintsIn(sample(name));
  expect(found.map(({ test, file, line, expected, actual }) => [test, file, line, expected, actual])).toEqual(tests);
  expect(found.every(({ message }) => message)).toBe(true);
});

test('a file that a tool names by the end of its path is found', async () => {
  const root = writeFiles(tempDir(), { 'src/test/java/shop/ShopTest.java': 'code\n'.repeat(20) });
  const { output, isOfTests } = await diagnose(root, sample('surefire'));
  expect(output).toMatch(
    /src\/test\/java\/shop\/ShopTest.java:12: test .*\nexpected: 8\nactual: 7\n[\s\S]*> 12 \| code/,
  );
  expect([isOfTests, (await diagnose(root, sample('javac-maven'))).isOfTests]).toEqual([true, false]);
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

test("a list that Node's TAP would garble is told in the words of the message", () => {
  const error = '  error: |-\n    Expected values to be strictly deep-equal:\n    + votes: [ 1 ]\n    - votes: []';
  const output = `not ok 1 - counts\n  ---\n${error}\n  expected:\n    votes:\n  actual:\n    votes:\n      0: 1\n  ...\n`;
  expect(complaintsIn(output)).toMatchObject([{ message: expect.stringContaining('- votes: []'), expected: null }]);
});
