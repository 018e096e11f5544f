import { expect, test } from 'vitest';
import { say, wordsOf } from './index.ts';
import { readJson } from './json.ts';

test('a mistake in JSON is named by its place', () => {
  expect(() => readJson('{\r\n  "a": 1\r\n  "b": 2\r\n}')).toThrow('It stops being JSON at line 3, column 3.');
  expect(() => readJson('{"a": [1')).toThrow('It ends before its JSON is complete.');
});

test('comments and a last comma are read only where they are allowed', () => {
  const text = '{\n  // why\n  "a": 1,\n}';
  expect(readJson(text, { allowsComments: true })).toEqual({ a: 1 });
  expect(() => readJson(text)).toThrow('line 2');
});

test('a task of Zeus’s own is named in words, and any other by its key', () => {
  const named = (task, language) => wordsOf(say.task.named({ task }), language);
  expect([named('@plan-2', 'en'), named('@heal-1', 'ko'), named('01-cart', 'en')]).toEqual([
    'Planning 2',
    '수리 1',
    '01-cart',
  ]);
});
