import { expect, test } from 'vitest';
import { failureOf } from './blame.ts';
import { namedCheck } from './stacks/stack.ts';

test.for([
  [[true], 'test'],
  [[undefined], 'build'],
  [[true, false], 'build'],
])(
  'failed checks of which %j are of tests make a failure of the kind %s, whatever their commands say',
  ([are, kind]) => {
    const failed = are.map((isOfTests) => ({ name: 'test', command: 'npm test', ok: false, output: '', isOfTests }));
    expect(failureOf(failed, false).kind).toBe(kind);
  },
);

test.for([
  ['node --test', true],
  ['npm run test:unit', true],
  ['python tests/test_cart.py', true],
  ['eslint test/', false],
  ['node build.js --latest', false],
])('a check that is named as %s runs tests: %s', ([command, runsTests]) => {
  expect(namedCheck('verify', command, '').runsTests).toBe(runsTests);
});
