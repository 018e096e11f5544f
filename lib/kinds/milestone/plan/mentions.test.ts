import { expect, test } from 'vitest';
import { assign } from './assignment.ts';
import { parseChecklist } from './checklist/checklist.ts';
import { excerptOf } from './excerpts.ts';
import { filesOf, verifyOf } from './mentions.ts';

const item = (text) => parseChecklist(`- [ ] ${text}`).phases[0].items[0];

test.each([
  ['x\n  - 포함: `c.tsx` (`src/a.ts`, `src/b.ts` import)', ['c.tsx'], ['src/a.ts', 'src/b.ts']],
  ['src/a.ts에서 src/b.ts와 src/c.ts를 사용한다', ['src/a.ts'], ['src/b.ts', 'src/c.ts']],
  ['`a.ts` 작성, `b.ts`의 `total` 함수를 가져온다', ['a.ts'], ['b.ts']],
  ['`a.ts`에 캐시 사용', ['a.ts'], []],
  ['Add src/a.ts, which imports `sum` from ./src/b.ts and src/c.ts.', ['src/a.ts'], ['src/b.ts', 'src/c.ts']],
  ['Use zod in `src/a.ts`', ['src/a.ts'], []],
  ['Remove the flag from src/a.ts', ['src/a.ts'], []],
  ['x\n  - **Files**:\n    - `a.ts`\n    - `b.ts`\n  - See:\n    - `c.ts`', ['a.ts', 'b.ts'], ['c.ts']],
  ['x\n  Files: a.ts\n  Imports: b.ts', ['a.ts'], ['b.ts']],
  [
    'Add app/(shop)/[id]/page.tsx (the Dockerfile, .env.example)',
    ['app/(shop)/[id]/page.tsx', 'Dockerfile', '.env.example'],
    [],
  ],
  ['Edit [src/a.ts](src/a.ts) and src/화면/목록.tsx', ['src/a.ts', 'src/화면/목록.tsx'], []],
  ['Set up Node.js/Next.js 14.2, CI/CD, GET /api/v1.2 and https://x.dev/a.html, e.g. ../../etc/a.conf', [], []],
  ['x <!-- a.ts -->\n  - Verify: `node test/a.js`', [], []],
])('the files of %j', (text, writes, reads) => {
  expect(filesOf(item(text))).toEqual({ writes, reads });
});

test.each([
  ['검증: `npm run typecheck`', 'npm run typecheck'],
  ['**Verify**: `pnpm test cart` and `./check.sh` pass', 'pnpm test cart && ./check.sh'],
  ['검증: npm test 통과', 'npm test'],
  ['Verification:\n    - `my-tool --strict`', 'my-tool --strict'],
  ['Check:\n    ```sh\n    # all\n    $ test -f a\n    pytest\n    ```', 'test -f a && pytest'],
  ['검증: `formatWon(1000)`이 `1,000원`을 반환', null],
  ['Verify: `total` is shown', null],
  ['Verify: `src/a.test.ts`', null],
  ['Verify: make sure that it works', null],
  ['검증: `npm run dev` 후 화면 확인', null],
  ['Goal: `rm -rf build` is no longer needed', null],
])('the verification in %j', (line, command) => {
  expect(verifyOf(item(`x\n  - ${line}`))).toBe(command);
});

test.each([
  ['미납 목록 화면 구현', [], 'frontend-developer standard'],
  ['Unpaid members', ['src/Unpaid.tsx'], 'frontend-developer standard'],
  ['Add the settings page', [], 'frontend-developer standard'],
  ['Generic result types', [], 'typescript-pro standard'],
  ['회원 타입 정의', ['src/member.ts'], 'typescript-pro standard'],
  ['Add the loan types', ['loan.py'], 'general-purpose standard'],
  ['useCart hook for the page', ['src/useCart.tsx'], 'general-purpose standard'],
  ['목록 화면용 API 구현', [], 'general-purpose standard'],
  ['Decide the storage architecture', [], 'general-purpose deep'],
  ['인증 구조 설계', [], 'general-purpose deep'],
  ['프로젝트 설정', [], 'general-purpose fast'],
  ['Stricter lint', ['eslint.config.js'], 'general-purpose fast'],
])('%s goes to', (title, files, expected) => {
  expect(Object.values(assign(title, '', files)).join(' ')).toBe(expected);
});

test("a task is shown the parts of a document that concern it, and no other phase's", () => {
  const document = `# Plan
Intro.
## Phase 1: Base
### 금액 표시
OLD
## Phase 2: 회비
LEAD
### 금액 표시 함수
OWN
#### Rounding
BELOW
### Members
OTHER
## Appendix
Export \`src/won.ts\` by NAME.
## Glossary
UNRELATED`;
  const subject = { key: '2-2', title: '금액 표시 함수 구현', files: ['src/won.ts'] };
  const phase = { id: '2', number: 2, title: '회비' };
  expect(excerptOf(document, subject, phase).match(/[A-Z]{3,}/g)).toEqual(['LEAD', 'OWN', 'BELOW', 'NAME']);
  expect(excerptOf('# Spec\nShort.\n## Money\nWon only.', subject, phase)).toContain('Won only.');
  expect(excerptOf(`## 금액 표시\n${'긴 글 '.repeat(9000)}`, subject, phase)).toHaveLength(6000);
});
