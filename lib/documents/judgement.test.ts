import { expect, test } from 'vitest';
import { parseJudgement } from './judgement.ts';

test.for([
  ['reviewer', null],
  ['reviewer', ''],
  ['reviewer', 'Looks good to me'],
  ['reviewer', '{}'],
  ['reviewer', '{"verdict": "APPROVED"}'],
  ['reviewer', '{"findings": [{"severity": "fine", "issue": "x"}]}'],
  ['architect', '{"findings": []}'],
  ['architect', '{"verdict": "NOT APPROVED"}'],
  ['architect', '{"verdict": "APPROVED", "fault": "weather"}'],
])('for the %s, %j is no verdict', ([role, text]) => {
  expect(parseJudgement(role, text)).toEqual({
    judgement: null,
    problem: expect.stringMatching(/malformed|not written/),
  });
});

test('letter case and missing details do not matter, and the worst finding comes first', () => {
  expect(parseJudgement('architect', '{"verdict": "Needs revision", "fault": "Test"}').judgement).toEqual({
    verdict: 'NEEDS_REVISION',
    notes: '',
    fault: 'test',
  });
  const findings = [
    ...Array(60).fill({ severity: 'minor', issue: 'style' }),
    { severity: 'CRITICAL', issue: 'leak', line: '7', security: true },
  ];
  expect(parseJudgement('reviewer', JSON.stringify({ findings })).judgement.findings[0]).toEqual({
    severity: 'critical',
    security: true,
    file: null,
    line: 7,
    issue: 'leak',
    fix: '',
  });
});
