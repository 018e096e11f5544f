import { expect, test } from 'vitest';
import { withoutSlowerTwins } from './quickest.ts';

const FILES = [{ path: 'CalcTest.java', tests: [{ name: 'adds' }, { name: 'divides' }] }];
const BOTH = ['CalcTest > adds', 'CalcTest > divides'];

test.each([
  ['the same tests, as each runner names them', BOTH.map((id) => `${id}()`), BOTH, ['quick']],
  ['a test that only the slow one runs', BOTH, [BOTH[0]], ['slow', 'quick']],
  ['a slow one that names no test', [], BOTH, ['slow', 'quick']],
])('of two checks with %s', (_, slow, quick, kept) => {
  const now = new Map(Object.entries({ slow: { passed: slow }, quick: { passed: quick } }));
  const checks = withoutSlowerTwins([{ name: 'slow' }, { name: 'quick' }], FILES, now, { slow: 9000, quick: 2000 });
  expect(checks.map(({ name }) => name)).toEqual(kept);
});
