import { expect, test } from 'vitest';
import { parseAccount } from './account.ts';

test.each([
  [null, {}],
  ['{"title": "Fix it\\n\\nZeus-Task: x", "summary": ["a", "b"], "pages": []}', { title: 'Fix it', summary: 'a\nb' }],
  [
    '\ufeff```json\r\n{Title: \'Fix it\', pages: ["http://localhost:3000/cart", "src/a.tsx", "//else.where"],}\r\n```',
    { title: 'Fix it', pages: ['/cart'] },
  ],
  ['outcome: Already Done\nanswer: See a.js', { outcome: 'already_done', answer: 'See a.js' }],
  [
    '{"status": "needs_clarification", "questions": ["Which?", "When?"]}',
    { outcome: 'unclear', answer: 'Which?\nWhen?' },
  ],
  ['{"status": "done", "reason": "It works", "needsPlan": false, "answer": "N/A"}', {}],
  ['{"answer": "No."}', { answer: 'No.' }],
  ['{"needs_plan": true}', { plan: 'true' }],
  ['It is there already.', { answer: 'It is there already.' }],
  ['{"title": "cut o', {}],
])('%j is read as %j', (source, account) => {
  expect(parseAccount(source)).toEqual(account);
});
