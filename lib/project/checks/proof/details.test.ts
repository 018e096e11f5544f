import { expect, test } from 'vitest';
import { changedParts } from '../../syntax/parts.ts';
import { sourceOf } from './change.ts';
import { detailsOf } from './details.ts';
import { withoutTrials } from './measure.ts';

const file = 'tax.js';
const NOW = `function tax(n) {
  // Never below zero.
  if (n < 0)
    throw new Error(
      'negative');
  log(n);
  return n / 10;
}
function fee() {
  return 1;
}
function tip() {
  return 2;
}`;

function marksWith(spots) {
  const parts = changedParts(sourceOf(file, ''), sourceOf(file, NOW));
  const change = { files: [], tests: [], code: [{ path: file, status: 'A', before: '', now: NOW, parts }] };
  const measured = withoutTrials(change);
  const { files } = detailsOf(change, { ...measured, spots: { ...measured.spots, ...spots } });
  return Object.fromEntries(files[0].lines.map(({ line, mark }) => [line, mark]));
}

const TRIED = {
  parts: [
    { file, line: 1, text: 'tax', noticedBy: ['taxes'] },
    { file, line: 9, text: 'fee', noticedBy: [] },
  ],
  survivors: [{ file, line: 3, text: '-if (n < 0)\n+if (n <= 0)' }],
  caught: [
    { file, line: 3 },
    { file, line: 7 },
  ],
};

test('a line is noticed only by a trial of its own, and one fault that survives there outweighs any that are caught', () => {
  const coverage = [[file, [1, 3, 4, 6, 7, 9, 10, 12, 13].map((line) => [line, line !== 4])]];
  expect(marksWith({ ...TRIED, coverage })).toEqual({
    ...{ 1: 'within', 3: 'run', 4: 'unrun', 5: 'unrun', 6: 'within', 7: 'noticed' },
    ...{ 9: 'run', 10: 'run', 12: 'untried', 13: 'untried' },
  });
});

test('without coverage, no line is said to run or not to', () => {
  expect(marksWith(TRIED)).toMatchObject({ 3: 'unnoticed', 4: 'within', 10: 'unnoticed' });
  expect(new Set(Object.values(marksWith({})))).toEqual(new Set(['unnoticed']));
});
