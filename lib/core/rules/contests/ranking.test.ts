import { expect, test } from 'vitest';
import { lendersTo, rank, tiedForFirst } from './ranking.ts';

const rivals = ['a', 'b', 'c'].map((key) => ({ key, attempt: { findings: [] } }));
const dispute = (author, failing, isSound?) => ({
  author,
  tests: ['t'],
  failing: [...failing],
  passing: [...'abc'].filter((key) => key !== author && !failing.includes(key)),
  ruling: isSound === undefined ? undefined : { isSound },
});

test.each([
  ['a sound test beats a smaller change', [dispute('c', 'ab', true)], 'c'],
  ['a wrong test counts against those that pass it', [dispute('a', 'c', false)], 'c'],
  [
    'one sound test outweighs any that nobody ruled on',
    [dispute('a', 'c'), dispute('b', 'c'), dispute('c', 'ab', true)],
    'c',
  ],
  [
    'without rulings, a test that two pass outweighs one that only its author does',
    [dispute('a', 'bc'), dispute('c', 'a')],
    'b',
  ],
  ['without disputes the smallest wins', [], 'a'],
])('%s', (_, disputes, winner) => {
  expect(rank({ tests: [], disputes, sizes: { a: 1, b: 2, c: 3 } }, rivals).ranked[0].key).toBe(winner);
});

test('tests that are ruled wrong are not lent, even to a winner that passes them', () => {
  const tests = [
    { author: 'b', on: { a: 'passed', c: 'failed' } },
    { author: 'c', on: { a: 'passed', b: 'passed' } },
  ];
  expect(lendersTo({ tests, disputes: [dispute('b', 'c', false)] }, 'a')).toEqual(['c']);
});

test('work without a review comes after minor findings, and before a major one', () => {
  const found = { a: [{ severity: 'major' }], b: null, c: [{ severity: 'minor' }, { severity: 'minor' }] };
  const all = Object.entries(found).map(([key, findings]) => ({ key, attempt: { findings } }));
  expect(rank({ tests: [], disputes: [], sizes: {} }, all).ranked.map(({ key }) => key)).toEqual(['c', 'b', 'a']);
});

test('a tie is among those that the tests put first and whose code differs', () => {
  const grid = { tests: [], disputes: [], sizes: {}, digests: { a: 'x', b: 'x', c: 'y' } };
  expect(tiedForFirst(grid, rivals)).toEqual(['b', 'c']);
  expect(tiedForFirst({ ...grid, disputes: [dispute('a', 'c', true)] }, rivals)).toEqual(['b']);
});
