import { expect, test } from 'vitest';
import { afterReview } from './findings.ts';

const finding = (issue, more = {}) => ({ severity: 'major', file: 'cart.js', issue, ...more });
const standings = (earlier, reported) =>
  afterReview({ findings: earlier }, reported).map(({ issue, standing }) => `${standing}: ${issue}`);

test('a reworded finding is the same one, a mended one goes, and a suggestion stays', () => {
  const earlier = [
    finding('The total ignores the quantity of an item', { standing: 'new' }),
    finding('A negative price is accepted', { standing: 'new' }),
    finding('Name it better', { severity: 'minor' }),
  ];
  expect(
    standings(earlier, [finding('The total still ignores the item quantity'), finding('The fix drops the tax')]),
  ).toEqual([
    'repeated: The total still ignores the item quantity',
    'new: The fix drops the tax',
    'undefined: Name it better',
  ]);
});

test('a ruling holds for the same finding, and not for a graver one', () => {
  const earlier = [finding('Input is not checked', { standing: 'dismissed' })];
  expect(standings(earlier, [finding('Input is not checked')])).toEqual(['dismissed: Input is not checked']);
  expect(standings(earlier, [finding('Input is not checked', { severity: 'critical' })])).toEqual([
    'new: Input is not checked',
  ]);
});
