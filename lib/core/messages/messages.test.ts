import { expect, test } from 'vitest';
import { SLOT, TEMPLATES } from './catalogue.ts';

import '../../kinds/index.ts';
import { BUDGET_UNITS, shareUsed } from '../rules/budget.ts';
import { english, say, wordsOf } from './index.ts';
import { sentences } from './message.ts';

const korean = (message) => wordsOf(message, 'ko');

test("another program's words are quoted, even where Zeus has the same sentence", () => {
  const message = say.run.notLanded({ task: 'a', reason: 'It has no test. $& {task}' });
  expect([english(message), korean(message)]).toEqual([
    'Task a was not completed. It has no test. $& {task}',
    'a 작업이 완료되지 않았습니다. It has no test. $& {task}',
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
  const wrong = [...TEMPLATES].filter(([code, { en: template }]) => {
    const params = Object.fromEntries([...template.matchAll(SLOT)].map(([, name]) => [name, `<${name}>`]));
    const filled = korean({ code, params: new Proxy(params, { get: (known, name) => known[name] ?? 'STRAY' }) });
    return /[가-힣]/.test(template) || filled.includes('STRAY');
  });
  expect(wrong).toEqual([]);
});
