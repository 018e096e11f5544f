import { expect, test } from 'vitest';
import { english } from '../../core/messages/index.ts';
import { parseShown } from './scenarios.ts';

const problemOf = (value) => english(parseShown(JSON.stringify(value)).problem ?? '');

test('scenarios are read from JSON as models write it, and begin at the front page unless they open another', () => {
  const written =
    'Done.\n```json\n{"Sign_In": "open /login\\nsee Hello", "seed": ["a", "b"], "scenario": {"name": "Cart", "steps": ["1. click Cart",]}}\n```';
  expect(parseShown(written)).toEqual({
    shown: {
      seed: 'a && b',
      signIn: ['open /login', 'see Hello'],
      scenarios: [{ title: 'Cart', steps: ['open /', 'click Cart'] }],
    },
  });
});

test('a field that is left out stands as it was, and an empty list takes the scenarios back', () => {
  expect(parseShown('{"summary": "The login: fixed"}')).toEqual({ shown: {} });
  expect(parseShown('{"scenarios": []}')).toEqual({ shown: { scenarios: [] } });
});

test('what can not be played is put to the author, and never dropped', () => {
  const one = { title: 'Cart', steps: ['open /'] };
  expect(problemOf({ scenarios: [{ title: 'Cart', steps: [{ click: 'Cart' }] }] })).toContain('is not a step');
  expect(problemOf({ scenarios: [one, one] })).toContain('"title" of its own');
  expect(problemOf({ scenarios: [...'abcde'].map((title) => ({ ...one, title })) })).toContain('up to 4');
  expect(problemOf({ signIn: ['open /login'] })).toContain('ends with see');
  expect(problemOf({ seed: 'npm publish' })).toContain('npm publish');
});
