import { expect, test } from 'vitest';
import { english } from '../../core/messages/index.ts';
import { parseQuestions } from './questions.ts';

const WHO = { question: 'Who?', options: ['Only me', 'My family'], default: 'My family' };

test.each([
  JSON.stringify({ questions: [WHO] }),
  `Here they are:\n\`\`\`json\n${JSON.stringify([WHO])}\n\`\`\``,
  JSON.stringify({ Questions: { ...WHO, default: 'my family.' } }),
  "{questions: [{question: 'Who?', choices: ['Only me', 'My family (recommended)'],}]}",
  JSON.stringify({ questions: [{ ...WHO, options: { a: 'Only me', b: 'My family' }, default: 'b' }] }),
  JSON.stringify({
    questions: [{ text: 'Who?', options: [{ label: 'Only me' }, { label: 'My family', default: true }] }],
  }),
])('a question is read from %s', (source) => {
  expect(parseQuestions(source)).toEqual({
    questions: [{ question: 'Who?', options: WHO.options, usual: 1 }],
    problem: '',
  });
});

test.each([
  [[{ ...WHO, default: 1 }], 'must repeat the words of one of its options'],
  [['Who?'], 'needs a text, and a list of 2 to 6'],
  [Array(6).fill(WHO), 'more than 5 questions'],
])('what is unclear is named, and nothing is asked (%#)', (questions, why) => {
  const read = parseQuestions(JSON.stringify({ questions }));
  expect([read.questions, english(read.problem)]).toEqual([[], expect.stringContaining(why)]);
});

test.each([null, '', '{"questions": []}', '{"questions": "none"}', 'I have no questions.'])(
  '%s asks nothing',
  (source) => {
    expect(parseQuestions(source)).toEqual({ questions: [], problem: '' });
  },
);
