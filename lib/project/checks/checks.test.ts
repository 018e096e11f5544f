import { expect, test } from 'vitest';
import { excused, failureOf, weigh } from './blame.ts';
import { seenIn } from './results/seen.ts';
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

const failing = (failed) =>
  seenIn(
    !failed,
    [...'ab'].map((id) => ({ id, status: failed.includes(id) ? 'failed' : 'passed' })),
    [],
    '',
  );

test.for([
  ['fails twice, and passes on the base', ['a', 'a', ''], { blamed: ['a'], flaky: [] }],
  ['passes the second time', ['a', '', ''], { blamed: [], flaky: ['a'] }],
  ['now fails on the base too', ['a', 'a', 'a'], { blamed: [], flaky: ['a'] }],
  ['comes and goes beside a real failure', ['ab', 'b', ''], { blamed: ['b'], flaky: ['a'] }],
])('a test that %s', async ([, [first, second, base], expected]) => {
  const outcome = (failed) => ({ name: 'test', command: 'npm test', seen: failing(failed) });
  const again = { onWork: async () => outcome(second), onBase: async () => failing(base) };
  expect(await weigh(outcome(first), failing(''), again)).toMatchObject(expected);
});

test('a runner that dies before it lists a test proves nothing, whatever failure it prints', () => {
  const standingOf = (seen) => excused({ name: 'test', ok: false, runsTests: true, seen }).standing;
  const died = seenIn(false, [], [{ test: 'process.exit called', message: '' }], '');
  expect([failing('ab'), died].map(standingOf)).toEqual(['old', 'blind']);
});
