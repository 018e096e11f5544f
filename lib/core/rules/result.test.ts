import { expect, test } from 'vitest';
import { resultOf, verdictOf } from './result.ts';

test.for([
  [10, 10, 'PASS'],
  [8, 10, 'CONDITIONAL'],
  [79, 100, 'FAIL'],
  [0, 1, 'FAIL'],
  [0, 0, 'SKIPPED'],
])('%i of %i is %s', ([passed, total, verdict]) => {
  expect(verdictOf(passed, total, 80)).toBe(verdict);
});

const task = (status, role = 'implementer') => ({
  key: 'a',
  spec: { type: 'code' },
  role,
  status,
  testGuard: {},
  evidence: {},
  attempt: { findings: null },
});
const resultWith = (change) => resultOf({ run: { ...proven, ...change }, rules: {} });
const proven = {
  tasks: [task('completed')],
  project: { checks: [{ ok: true }] },
  tests: { verdict: 'PASS', scenarios: [] },
  caveats: [],
  landedBefore: {},
};

test.for([
  ['everything is proven', {}, 'SUCCESS'],
  ['a task was skipped', { tasks: [task('completed'), task('skipped')] }, 'PARTIAL'],
  ['a check fails', { project: { checks: [{ ok: false }] } }, 'PARTIAL'],
  ['the verdict is CONDITIONAL', { tests: { verdict: 'CONDITIONAL', scenarios: [] } }, 'PARTIAL'],
  ['the tests were skipped', { tests: { verdict: 'SKIPPED', scenarios: [] } }, 'PARTIAL'],
  ['the agent has a caveat', { caveats: ['another stack'] }, 'PARTIAL'],
  ['a task had landed with an open finding', { landedBefore: { a: { openFinding: 'It leaks' } } }, 'PARTIAL'],
  ['only the plan landed', { tasks: [task('completed', 'planner'), task('failed')] }, 'FAILED'],
])('the result when %s', ([, change, result]) => {
  expect(resultWith(change)).toBe(result);
});

test.for([
  ['upheld', {}, 'PARTIAL'],
  ['upheld', { rolledBack: 'It broke QA-01.' }, 'SUCCESS'],
  ['dismissed', {}, 'SUCCESS'],
  ['overruled', {}, 'SUCCESS'],
  [undefined, {}, 'SUCCESS'],
])("with a major finding that is %s in a healer's landed work (%j), the result is %s", ([standing, more, result]) => {
  const healer = {
    ...task('completed', 'healer'),
    outcome: { type: 'landed', commit: 'c', ...more },
    evidence: {},
    attempt: { findings: [{ severity: 'major', issue: 'x', standing }] },
  };
  expect(resultWith({ tasks: [...proven.tasks, healer] })).toBe(result);
});
