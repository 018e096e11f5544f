import { expect, test } from 'vitest';
import { english } from '../../core/messages/index.ts';
import { parseReply } from './reply.ts';

const NAMES = JSON.stringify({ type: 'array', items: { type: 'string' } });

test.each([
  '{"answer": ["a", "b"]}',
  '{"answer": "[\\"a\\", \\"b\\"]"}',
  '["a", "b"]',
  "```json\r\n['a', 'b',]\r\n```",
  'Here it is:\n\n```json\n{"Answer": ["a", "b"], "lessons": []}\n```',
  '- a\n- b',
])('a list is read from %j', (source) => {
  expect(parseReply([source], NAMES)).toEqual({ delivered: '["a","b"]' });
});

test('text is taken as it is, unless it is wrapped', () => {
  const prose = 'Use `{"answer": 1}` here: it is {fine';
  expect([prose, '{"answer": "Yes"}'].map((source) => parseReply(['', source]).delivered)).toEqual([prose, 'Yes']);
});

test('what does not fit is named', () => {
  const problems = [['{"answer": [1]}', NAMES], ['{"answer": ["a"', NAMES], ['x'.repeat(16_001)], [' ']].map(
    ([source, schema]) => english(parseReply([source], schema).problem),
  );
  expect(problems).toEqual(
    ['"0" must be text', 'cut off', 'more than 16000', 'No answer'].map((said) => expect.stringContaining(said)),
  );
});
