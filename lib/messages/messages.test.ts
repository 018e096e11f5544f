import { expect, test } from 'vitest';
import '../kinds/index.ts';
import { read } from '../../e2e/support/sandbox.ts';
import { BUDGET_UNITS, shareUsed } from '../rules/budget.ts';
import { englishTemplates, SLOT } from './catalogue.ts';
import { english, say, wordsOf } from './index.ts';
import { sentences } from './message.ts';
import { recognise } from './recognise.ts';

const korean = (message) => wordsOf(message, 'ko');

test("another program's words are quoted, even where Zeus has the same sentence", () => {
  const message = say.run.notLanded({ task: 'a', reason: 'It has no test. $& {task}' });
  expect([english(message), korean(message)]).toEqual([
    'Task a did not land. It has no test. $& {task}',
    'a 작업이 반영되지 않았습니다. It has no test. $& {task}',
  ]);
});

test('a code from a newer Zeus shows what it has', () => {
  expect(korean({ code: 'task.novel', params: { task: 'a', cause: say.run.cancelled } })).toMatch(
    /^task\.novel a 실행/,
  );
});

test('what was used of each budget is said in Korean', () => {
  const shares = sentences(...BUDGET_UNITS.map((unit) => shareUsed(2.500001, 2, unit)));
  expect(korean(say.run.budgetSpent({ shares }))).toBe(
    '예산을 모두 사용했습니다. 2달러 중 2.5달러를 썼습니다. 토큰 2개 중 2.5개를 썼습니다. 2분 중 2.5분을 썼습니다. 계속할까요?',
  );
});

test('no English template has Korean in it, and no Korean one has a slot of its own', () => {
  const wrong = englishTemplates().filter(({ code, template }) => {
    const params = Object.fromEntries([...template.matchAll(SLOT)].map(([, name]) => [name, `<${name}>`]));
    const filled = korean({ code, params: new Proxy(params, { get: (known, name) => known[name] ?? 'STRAY' }) });
    return /[가-힣]/.test(template) || filled.includes('STRAY');
  });
  expect(wrong).toEqual([]);
});

test('in a stored text each sentence is recognised by itself, and what Zeus did not write stays as it is', () => {
  const text = 'Task a.1 did not land. "mypy . && x" failed after the merge. Oops $& {0}. The user skipped it.';
  expect(korean(recognise(text))).toBe(
    'a.1 작업이 반영되지 않았습니다. 병합한 뒤 "mypy . && x" 검사가 실패했습니다. Oops $& {0}. 사용자가 건너뛰었습니다.',
  );
  expect(korean(recognise('The reviewer found: It has no test.'))).toBe('리뷰어의 지적: It has no test.');
  for (const foreign of ['constructor', '"port" must be a number.', 'Task queue: full', 'npm run', 'a\n\nb'])
    expect(recognise(foreign)).toBe(foreign);
});

test('every sentence that version 1 could store has its Korean, and its English as it was', () => {
  const stored = read(import.meta.dirname, 'samples/version-1.txt')
    .trimEnd()
    .split('\n');
  const isRead = (text) =>
    english(recognise(text)) === text && !/[A-Za-z]+ [a-z]+ [a-z]+/.test(korean(recognise(text)).replace(/".*?"/g, ''));
  expect(stored.filter((text) => !isRead(text) || !/[가-힣]/.test(korean(recognise(text))))).toEqual([]);
});
