import { expect, test } from 'vitest';
import { read } from '../../e2e/support/sandbox.ts';
import { BUDGET_UNITS, shareUsed } from '../rules/budget.ts';
import korean from './korean.json' with { type: 'json' };
import { sayIn } from './language.ts';

const say = sayIn('ko');

test('each sentence is translated by itself, and what Zeus did not write stays as it is', () => {
  const text = 'Task a.1 did not land. "mypy . && x" failed after the merge. Oops $& {0}. The user skipped it.';
  expect(say(text)).toBe(
    'a.1 작업이 반영되지 않았습니다. 병합한 뒤 "mypy . && x" 검사가 실패했습니다. Oops $& {0}. 사용자가 건너뛰었습니다.',
  );
  expect(say('The reviewer found: It has no test.')).toBe('리뷰어의 지적: It has no test.');
  expect([say('constructor'), sayIn('en')(text)]).toEqual(['constructor', text]);
});

test('what was used of each budget is said in Korean', () => {
  const lines = BUDGET_UNITS.map((unit) => shareUsed(2.500001, 2, unit));
  expect(say(`The budget is spent. ${lines.join(' ')}`)).toBe(
    '예산을 모두 사용했습니다. 2달러 중 2.5달러를 썼습니다. 토큰 2개 중 2.5개를 썼습니다. 2분 중 2.5분을 썼습니다.',
  );
});

test('every message of the catalogue gets its own translation', () => {
  const filled = (template) => template.replace(/\{(\d)\+?\}/g, '7$1');
  const wrong = Object.entries(korean).filter(([english, own]) => say(filled(english)) !== filled(own));
  expect(wrong).toEqual([]);
});

test('every fixed sentence and heading of a report is in the catalogue', () => {
  const source = ['report', 'reviews', 'evidence', '../kinds/design/report', '../kinds/milestone/report']
    .map((name) => read(import.meta.dirname, '../reports', `${name}.ts`))
    .join();
  const fixed = [...source.matchAll(/'([A-Z][^'\n]*)'/g)]
    .map(([, text]) => text)
    .filter((text) => /[a-z]/.test(text) && !text.includes('`'));
  expect(fixed.length).toBeGreaterThan(60);
  expect(fixed.filter((text) => say(text) === text)).toEqual([]);
});
