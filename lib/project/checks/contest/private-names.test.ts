import { expect, test } from 'vitest';
import { needsPrivateName, privateNames } from './private-names.ts';

const names = privateNames('+++ b/rounding.js\n+floorOf half', 'rounding floorOf half', 'Add half');

test.each([
  ['TypeError: c.floorOf is not a function', true],
  ["Error: Cannot find module '../rounding.js'", true],
  ["SyntaxError: The requested module './calc.js' does not provide an export named 'floorOf'", true],
  ["ImportError: cannot import name 'floorOf' from 'calc'", true],
  ['./calc_test.go:9:5: undefined: floorOf', true],
  ['CalcTest.java:5: error: cannot find symbol\n  symbol:   method floorOf(int)', true],
  ['TypeError: c.half is not a function', false],
  ['AssertionError: floorOf(1.5) gave 2', false],
])('%s: %s', (output, isPrivate) => {
  expect(needsPrivateName(output, names)).toBe(isPrivate);
});
