import { describe, expect, test } from 'vitest';
import { inEnglish } from '../../../../../e2e/support/english.ts';
import { read } from '../../../../../e2e/support/sandbox.ts';
import { activeForm } from '../../../../project/plans/active-form.ts';
import { parseChecklist } from './checklist.ts';

const SAMPLE = read(import.meta.dirname, 'samples/milestone.md');

/** Each phase as its id and title, with its items' titles. A done item is in brackets. */
const shape = (text) =>
  inEnglish(parseChecklist)(text).phases.map(({ id, title, items }) => [
    `${id} ${title}`,
    ...items.map((item) => (item.done ? `(${item.title})` : item.title)),
  ]);

describe('a plan as people save and type it', () => {
  test.each([
    ['as it is', (text) => text],
    ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
    ['CR', (text) => text.replaceAll('\n', '\r')],
    ['a BOM before the first phase', (text) => `\ufeff${text.slice(text.indexOf('## Phase 1'))}`],
    ['decomposed Hangul', (text) => text.normalize('NFD')],
    ['no empty lines', (text) => text.replaceAll('\n\n', '\n')],
    ['an empty line after each', (text) => text.replaceAll('\n', '\n\n')],
    ['a title and front matter on top', (text) => `---\ndate: 2026-01-01\n---\nOur plan\n\n${text}`],
    ['stars', (text) => text.replace(/^( *)- /gm, '$1* ')],
    ['pluses', (text) => text.replace(/^( *)- /gm, '$1+ ')],
    ['dots', (text) => text.replace(/^( *)- /gm, '$1• ')],
    ['numbers, with the nested lines not indented further', (text) => text.replace(/^- /gm, '12. ')],
    ['no bullets', (text) => text.replace(/^- /gm, '')],
    ['no space after the bullet, nor in the box', (text) => text.replaceAll('- [ ]', '-[]')],
    ['tabs', (text) => text.replace(/^ {2}/gm, '\t')],
    ['[X] and [~]', (text) => text.replace('[x]', '[X]').replaceAll('[ ]', '[~]')],
    ['upper case', (text) => text.replaceAll('Phase', 'PHASE')],
    ['no space after the hashes', (text) => text.replaceAll('## ', '##')],
    ['underlined headings', (text) => text.replace(/^## (.*)/gm, '$1\n---')],
    ['bold lines for headings', (text) => text.replace(/^## (Phase.*)/gm, '**$1**')],
    ['folded away', (text) => text.replace('- [ ] **회비', '<details><summary>Open</summary>\n- [ ] **회비')],
  ])('%s', (_name, change) => {
    const text = change(SAMPLE);
    expect(shape(text)).toEqual([
      ['1 기반', '(프로젝트 설정)'],
      ['2 회비 기록', '회비 데이터 모델 구현', '금액 표시 함수 구현', '미납 목록 화면 구현'],
      ['3 내보내기', 'CSV 내보내기 구현'],
    ]);
    const { steps } = inEnglish(parseChecklist)(text).phases[1].items[2];
    expect(steps.map((step) => step.text.normalize('NFC'))).toEqual(['빈 목록 안내', '이름순 정렬']);
  });
});

test.each([
  ['# Phase 2: Cart', '2', 2],
  ['###### phase 2 - Cart ✅', '2', 2],
  ['## 🚀 2단계: Cart', '2', 2],
  ['## 제 2 단계. Cart', '2', 2],
  ['### Milestone 2 — Cart', '2', 2],
  ['## 마일스톤 2 Cart', '2', 2],
  ['## M2: Cart', '2', 2],
  ['## [M02] Cart', '2', 2],
  ['## **Phase 2.5**: Cart', '2.5', 2.5],
  ['## Phase 2.10 Cart', '2.10', 2.1],
  ['## 3. Phase 2b: Cart', '2b', 2],
  ['## 2. Cart', '2', 2],
  ['## Phase N: Cart', '1', 1],
])('%s is a phase', (heading, id, number) => {
  expect(inEnglish(parseChecklist)(`${heading}\n- [ ] a`).phases).toMatchObject([{ id, number, title: 'Cart' }]);
});

test('without phase headings, all checkboxes are one phase', () => {
  expect(shape('# To do\n## M2M link\n- [ ] a\n## 2026-01-05\n- [x] b')).toEqual([['1 To do', 'a', '(b)']]);
  expect(shape('- [ ] a')).toEqual([['1 Tasks', 'a']]);
});

test('a heading under a phase is part of it, unless it names a phase at least as large', () => {
  const text = `# Milestone 1: MVP
## Phase 1: Base
### Task 1: Model
- [ ] a
### 2단계: View
- [ ] b
### Phase 1 review
- [ ] c
### Phase 1.5: Polish
- [ ] d
## 4. Reading
## Phase 1: Again
- [ ] e
## Final Phase: Ship
- [ ] f`;
  expect(shape(text)).toEqual([
    ['1 Base', 'Model', 'b', 'c'],
    ['1.5 Polish', 'd'],
    ['1_2 Again', 'e'],
    ['2 Ship', 'f'],
  ]);
});

test('checkboxes in code and comments are no tasks, and those left out for another reason are named', () => {
  const text = `## Phase 1
- [ ] real
  ~~~
  - [ ] fenced step
  ~~~
- [-] dropped
- [ ]
- [x](https://example.com) is a link

<!--
- [ ] commented
## Phase 9
-->

    - [ ] indented code

## Backlog
- [ ] some day`;
  const { phases, warnings } = inEnglish(parseChecklist)(text);
  expect(phases.map(({ items }) => items.map(({ title, steps }) => [title, steps]))).toEqual([[['real', []]]]);
  expect(warnings.map(({ text }) => text)).toEqual([
    expect.stringMatching(/outside every phase.*line 18\./),
    expect.stringContaining('line 6, 7.'),
  ]);
});

test.each([
  ['**Add a cart** so that people can buy', { title: 'Add a cart', key: '1-1' }],
  ['**Add a\n  cart**: wrapped', { title: 'Add a cart' }],
  ['Add a **big** `cart`\n  that wraps', { title: 'Add a big cart' }],
  ['🔥 __Cart:__ now', { title: 'Cart' }],
  ['Export it from pkg/__init__.py', { title: 'Export it from pkg/__init__.py' }],
  ['Add the <Cart> tag <!-- later -->', { title: 'Add the <Cart> tag' }],
  ['T004 [P] [US1] Add a cart (depends on T002)', { title: 'Add a cart', key: 'T004', parallel: true }],
  ['**T004** [US1] Add a cart', { title: 'Add a cart', key: 'T004', parallel: false }],
  ['T004 **Add a cart** now', { title: 'Add a cart', key: 'T004' }],
  ['**1.2 Add a cart**', { title: 'Add a cart', key: '1.2' }],
  ['ES2022 as the target', { title: 'ES2022 as the target', key: '1-1' }],
  ['Add a cart\n  -', { title: 'Add a cart' }],
])('the subject of %j', (source, expected) => {
  expect(inEnglish(parseChecklist)(`- [ ] ${source}`).phases[0].items).toMatchObject([expected]);
});

test('an id that two items share is not a key, and a plain bullet only groups items', () => {
  const [{ items }] = inEnglish(parseChecklist)(
    '- Backend\n  - [ ] T01 a\n    - [ ] step\n      - [x] deeper\n  - [ ] T01 b',
  ).phases;
  expect(items.map(({ key, steps }) => [key, steps.map(({ done }) => done)])).toEqual([
    ['1-1', [false, true]],
    ['1-2', []],
  ]);
});

test.each([
  ['회비 데이터 모델 구현', '회비 데이터 모델 구현 중'],
  ['장바구니', '장바구니 구현 중'],
  ['README 작성하기', 'README 작성 중'],
  ['Add the Tool model', 'Adding the Tool model'],
  ['Create a page', 'Creating a page'],
  ['Setup the database', 'Setting up the database'],
  ['CSV export', 'Adding CSV export'],
])('%s is being done', (title, active) => {
  expect(activeForm(title)).toBe(active);
});
