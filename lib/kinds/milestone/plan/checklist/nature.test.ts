import { expect, test } from 'vitest';
import { choosePhase } from '../phases.ts';
import { parseChecklist } from './checklist.ts';

const itemsOf = (text) => parseChecklist(text).phases.flatMap(({ items }) => items);
const natureOf = (line) => itemsOf(`- [ ] ${line}`)[0].nature;

test.each([
  ['Run `npm test` and verify that all pass', 'npm test'],
  ['T031 Run `cargo clippy` and `cargo test`', 'cargo clippy && cargo test'],
  ['**Run pytest**', 'pytest'],
  ['Run `specs validate orders --strict`', 'specs validate orders --strict'],
  ['Run targeted tests for parsing, validation, and the commands of the CLI', null],
  ['Make sure all tests pass', null],
  ['`pnpm test` 실행해서 통과 확인', 'pnpm test'],
  ['전체 테스트 통과 확인', null],
])('"%s" is a check', (line, command) => expect(natureOf(line)).toEqual({ is: 'check', command }));

test.each([
  'Deploy to production',
  'Publish the package to npm',
  'Run `npm publish`',
  'Send the release notes to customers',
  'Get approval from the design team',
  'Manually test on an iPhone',
  'Open a pull request',
  'Push and open PR',
  'Verify the icon appears in the tray',
  '운영 서버에 배포',
  '모바일에서 직접 확인',
])('"%s" is left to a person', (line) => expect(natureOf(line).is).toBe('person'));

test.each([
  'Send a welcome email on signup',
  'Add a deploy script',
  'Publish an event when an order is paid',
  'Validate the email field',
  'Run migrations at start in `src/db.ts`',
  '배포 스크립트 작성',
  '가입 시 환영 메일 발송',
])('"%s" is code', (line) => expect(natureOf(line).is).toBe('code'));

const HEADINGS = `# Plan

### Task 1: Parse amounts

**Files:**
- Create: \`src/parse.js\`

- [x] **Step 1: Write the failing test**
- [ ] **Step 2: Implement it**

### Task 2: Print them

- [ ] Write the code
- [ ] Push to origin

### Task 3: Done long ago

- [x] All of it
`;

test.each([
  ['as it is', (text) => text],
  ['with CRLF and stars', (text) => text.replaceAll('\n', '\r\n').replace(/^- /gm, '* ')],
  ['in Korean', (text) => text.replaceAll('Task', '작업')],
  ['in upper case', (text) => text.replaceAll('Task', 'TASK')],
])('a heading with steps is one task, %s', (_name, saved) => {
  expect(
    itemsOf(saved(HEADINGS)).map(({ title, done, steps, forPeople }) => [title, done, steps.length, forPeople.length]),
  ).toEqual([
    ['Parse amounts', false, 2, 0],
    ['Print them', false, 1, 1],
    ['Done long ago', true, 1, 0],
  ]);
});

test("a task's heading can be asked for by its number", () => {
  expect(choosePhase(parseChecklist(HEADINGS), 'plan.md', '2').items).toMatchObject([{ title: 'Print them' }]);
});
