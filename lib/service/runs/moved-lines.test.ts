import { expect, test } from 'vitest';
import { lineFinder } from './moved-lines.ts';

test('a line is followed past what is put in and taken out, and is lost once it has changed', () => {
  expect([1, 2, 3, 4].map(lineFinder('a\nb\nc\nd', 'new\nnewer\na\nC\nd'))).toEqual([3, null, null, 5]);
});
