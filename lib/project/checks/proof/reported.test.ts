import { expect, test } from 'vitest';
import { hasName } from '../../../core/rules/test-names.ts';
import { hasFailedAndReported } from './reported.ts';

const resultsOf = ({ passed = [], skipped = [], failed = {} }) => ({
  seen: { passed, skipped },
  complaints: [],
  failedCases: Object.entries(failed).map(([id, message]) => ({ id, message })),
});

test.each([
  ['one has failed and the other has passed', { failed: { a: 'no' }, passed: ['b'] }, true],
  ['one has failed and the other is skipped', { failed: { a: 'no' }, skipped: ['b'] }, true],
  ['one has failed and the other still runs', { failed: { a: 'no' } }, false],
  ['the failure has no message yet', { failed: { a: undefined }, passed: ['b'] }, false],
  ['both have passed, and another test has failed', { failed: { c: 'no' }, passed: ['a', 'b'] }, false],
])('of two awaited tests, %s', (_, results, isDone) => {
  expect(hasFailedAndReported(resultsOf(results), ['a', 'b'])).toBe(isDone);
});

test('tests can be awaited by their names in the source', () => {
  const results = resultsOf({ failed: { 'test/shop.js > taxes': 'no' } });
  expect(hasFailedAndReported(results, ['taxes'], hasName)).toBe(true);
});
