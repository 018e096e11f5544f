import { expect, test } from 'vitest';
import { parseDescription } from '../../../lib/project/descriptions/parse.ts';
import { correctionsOf, standing } from './edits.ts';

const FIRST = 'a shop with a cart and orders';
const edits = {
  industry: 'blog',
  techStack: { frontend: 'Vue' },
  added: ['polls'],
  removed: ['orders'],
  of: { description: FIRST, parse: parseDescription(FIRST) },
};
const after = (description) => correctionsOf(standing(edits, description, parseDescription(description)));

test.for([`${FIRST}, for my club`, 'a shop with a carts and orders'])('corrections hold for %j', (description) => {
  expect(after(description)).toMatchObject({ industry: 'blog', techStack: { frontend: 'Vue' } });
  expect(after(description).features.filter((name) => ['orders', 'polls'].includes(name))).toEqual(['polls']);
});

test('a stack that the description now names wins over the earlier correction', () => {
  expect(after(`${FIRST}, in React`).techStack).toEqual({});
});

test.for(['a diary with photos and tags', '병원 예약 사이트'])(
  'no correction outlives its description: %j',
  (description) => {
    expect(after(description)).toBeUndefined();
  },
);
