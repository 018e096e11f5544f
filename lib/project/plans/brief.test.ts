import { expect, test } from 'vitest';
import { isQuoteOf, parseBrief } from './brief.ts';

const CLEAN = `Pages: yes
Keeps data: yes
Accounts: no

## Behaviours

- Add, edit and delete: "I can't do without editing"
- Search: "that I can search"

## Look

- Yellow: "a pale yellow background"

## Constraints

None.

## Ruled out

- Sign-up: "회원가입은 필요 없고"

## Assumed

- A book has a "title".
`;

test('a brief has what was asked for by kind, and assumptions apart', () => {
  expect(parseBrief(CLEAN)).toMatchObject({
    brief: {
      asked: [
        { kind: 'behaviour', name: 'Add, edit and delete', quote: "I can't do without editing" },
        { kind: 'behaviour', name: 'Search', quote: 'that I can search' },
        { kind: 'look', name: 'Yellow', quote: 'a pale yellow background' },
      ],
      ruledOut: [{ name: 'Sign-up', quote: '회원가입은 필요 없고' }],
      assumed: ['A book has a "title".'],
      ...{ hasPages: true, keepsData: true, hasAccounts: false },
    },
    strays: [],
    unstated: [],
  });
  expect(parseBrief(' \n')).toBeNull();
});

test.each([
  ['other line ends, and a title', (text) => `\ufeff# Brief\n\n${text}`.replaceAll('\n', '\r\n')],
  ['lines of spaces', (text) => text.replaceAll('\n\n', '\n   \n')],
  ['a fence around it', (text) => `\`\`\`markdown\n${text}\`\`\``],
  ['bold names, dashes and curly quotes', (text) => text.replace(/^- (.*): "(.*)"/gm, '* **$1** — “$2”')],
  ['numbers and boxes', (text) => text.replace(/^- /gm, '1. [ ] ').replace('## Look', '### 2. LOOK')],
  ['quotes below their names', (text) => text.replace(/^(- .*): "/gm, '$1\n  - "')],
  ['quotes first', (text) => text.replace(/^- (.*): (".*")/gm, '- $2 → $1')],
  ['bold lines for headings', (text) => text.replace(/^## (.*)/gm, '**$1**').replace('None.', '- None')],
  [
    'facts at the end, in bold',
    (text) => text.replace(/([^#]*)(.*)/s, '$2\n## Facts\n\n$1').replace(/^(.*): (yes|no)$/gm, '- **$1:** $2.'),
  ],
  [
    'a table',
    (text) =>
      text.replace(/^- (.*): (".*")/gm, '| $1 | $2 |').replace('| Add', '| Name | Words |\n| --- | --- |\n| Add'),
  ],
  [
    'Korean headings and labels',
    (text) =>
      Object.entries({
        Behaviours: '동작',
        Look: '디자인',
        'Ruled out': '제외 사항',
        Assumed: '가정',
        'Keeps data: yes': '데이터 보존: 예',
      }).reduce((all, [from, to]) => all.replace(from, to), text),
  ],
])('%s changes nothing', (_, retype) => {
  expect(parseBrief(retype(CLEAN))).toEqual(parseBrief(CLEAN));
});

test('several quotes in an item are one', () => {
  expect(
    parseBrief('## Behaviours\n- Import: "my old list" (`books.csv`; they answered “To read”)').brief.asked,
  ).toEqual([{ kind: 'behaviour', name: 'Import', quote: 'my old list … To read' }]);
});

test('what has no known heading, and a fact that is not given, are named', () => {
  expect(parseBrief('Pages: yes\nAccounts: maybe\n\n## Wishes\n\n- Search: "find"')).toMatchObject({
    strays: ['Search: "find"'],
    unstated: ['keepsData', 'hasAccounts'],
  });
});

test('a quote may differ in spacing and marks, and leave words out, but adds none', () => {
  const quotes = [
    'Pale  yellow!',
    'a list … background',
    'A LIST...yellow',
    '회원 가입은',
    'a blue background',
    '',
    '…',
  ];
  expect(
    quotes.filter((quote) => isQuoteOf('A list, on a pale yellow background. 회원가입은 필요 없고', quote)),
  ).toEqual(quotes.slice(0, 4));
});
