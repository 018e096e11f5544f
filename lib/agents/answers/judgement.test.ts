import { expect, test } from 'vitest';
import { inEnglish } from '../../../e2e/support/english.ts';
import { formOf, parseJudgement } from './judgement.ts';

const ANY = ['APPROVED', 'NEEDS_REVISION', 'REJECTED'];
const ASKED = {
  work: { about: 'work', verdicts: [] },
  plan: { about: 'plan', verdicts: ANY },
  fault: { about: 'fault', verdicts: [] },
  test_change: { about: 'test_change', verdicts: ['APPROVED', 'NEEDS_REVISION'] },
  blocker: { about: 'blocker', verdicts: ['APPROVED', 'REJECTED'] },
};
const parse = (about, ...sources) => inEnglish(parseJudgement)(ASKED[about], sources);

const CLEAN = '{"verdict": "NEEDS_REVISION", "notes": "Name the {flags}."}';

test.for([
  ['clean', CLEAN],
  ['a code fence', `\`\`\`json\n${CLEAN}\n\`\`\`\n`],
  ['a fence, CRLF and a BOM', `\ufeff\`\`\`\r\n${CLEAN}\r\n\`\`\``],
  ['sentences around it', `Here is my verdict [final]:\n\n${CLEAN}\n\nLet me know - [ ] if {anything} is unclear.`],
  ['a comment and a last comma', CLEAN.replace('}."}', '}.", // see above\n}')],
  ['single quotes', CLEAN.replaceAll('"', "'")],
  ['bare keys', CLEAN.replace(/"(verdict|notes)"/g, '$1')],
  ['other letter case', CLEAN.replace('"verdict": "NEEDS_REVISION"', '"Verdict": "Needs revision"')],
  ['another word', CLEAN.replace('NEEDS_REVISION', 'changes-requested')],
  ['another key for its notes', CLEAN.replace('notes', 'reason')],
  ['its notes in a list', CLEAN.replace(/("Name.*")\}$/, '[$1]}')],
  ['an object around it', `{"review": ${CLEAN}}`],
  ['the same again', `${CLEAN}\n${CLEAN}`],
  ['YAML', 'verdict: NEEDS_REVISION\nnotes: Name the {flags}.'],
  ['Markdown', '**Verdict:** NEEDS_REVISION\n**Notes:** Name the {flags}.'],
])('a verdict with %s reads the same', ([, text]) => {
  expect(parse('plan', text)).toEqual({
    judgement: { verdict: 'NEEDS_REVISION', notes: 'Name the {flags}.' },
    problem: '',
  });
});

test.for([
  ['work', [], 'No verdict was written'],
  ['work', [' \n'], 'No verdict was written'],
  ['work', ['Looks good to me'], '"findings" must be a list'],
  ['work', ['{}'], '"findings" must be a list'],
  ['work', ['{"verdict": "APPROVED"}'], '"findings" must be a list'],
  ['work', ['{"findings": "none"}'], '"findings" must be a list'],
  ['work', ['- [ ] Check the totals'], 'must be'],
  ['work', ['{"findings": ['], 'cut off'],
  ['work', ['{"findings": [{"severity": "minor", "issue": "x"}'], 'cut off'],
  [
    'work',
    ['{"findings": [{"severity": "medium", "issue": "x"}]}'],
    '"severity" is "medium". It must be "critical" or',
  ],
  ['work', ['{"findings": [{"severity": "major"}]}'], '"issue" says what is wrong'],
  ['work', ['{"findings": [{"severity": "major", "issue": "x", "security": "maybe"}]}'], '"security" is "maybe"'],
  ['work', ['{"verdict": "REJECTED", "findings": []}'], 'It objects to the work'],
  ['work', ['{"approved": false, "findings": []}'], 'It objects to the work'],
  ['work', ['{"findings": [], "critical": ["It loses data"]}'], 'It objects to the work'],
  ['work', ['{"findings": []}', '{"findings": [{"severity": "major", "issue": "x"}]}'], 'disagree'],
  ['work', ['{"findings": []}', 'Do not merge this: it loses data.'], '"findings" must be a list'],
  ['plan', ['{"findings": []}'], '"verdict" is missing'],
  ['plan', ['{"verdict": "NOT APPROVED"}'], '"verdict" is "NOT APPROVED"'],
  ['plan', ['{"verdict": "APPROVED?"}'], '"verdict" is "APPROVED?"'],
  ['plan', ['{"verdict": "APPROVED_WITH_CHANGES"}'], 'It must be "APPROVED" or "NEEDS_REVISION" or "REJECTED"'],
  ['plan', ['{"verdict": "APPROVED"} No, wait: {"verdict": "REJECTED"}'], 'disagree'],
  ['plan', ['{"verdict": "APPROVED", "decision": "reject"}'], 'disagree'],
  ['plan', ['x'.repeat(200_001)], 'longer than'],
  ['plan', ['['.repeat(60_000)], 'nested more than 100 deep'],
  ['fault', ['{"verdict": "APPROVED"}'], '"fault" is missing'],
  ['fault', ['{"fault": "both"}'], '"fault" is "both". It must be "test" or "code"'],
  ['test_change', ['{"fault": "test"}'], '"verdict" is missing'],
  ['test_change', ['{"verdict": "APPROVED", "fault": "code"}'], 'Give only the verdict'],
  ['blocker', ['{"verdict": "NEEDS_REVISION"}'], 'It must be "APPROVED" or "REJECTED"'],
])('asked about the %s, what is not plain is no verdict, and its fault is named (%#)', ([about, sources, problem]) => {
  expect(parse(about, ...sources)).toEqual({ judgement: null, problem: expect.stringContaining(problem) });
});

test.for([
  ['test_change', '{"verdict": "APPROVED"}', { verdict: 'APPROVED' }],
  ['test_change', '{"verdict": "APPROVED", "fault": "test"}', { verdict: 'APPROVED' }],
  ['test_change', '{"verdict": "NEEDS_REVISION", "fault": "test"}', { verdict: 'NEEDS_REVISION' }],
  ['test_change', '{"verdict": "REJECTED"}', { verdict: 'NEEDS_REVISION' }],
  ['plan', 'APPROVED\n', { verdict: 'APPROVED' }],
  ['fault', '{"verdict": "NEEDS_REVISION", "fault": "app"}', { fault: 'code' }],
  ['fault', '{"fault": "Test", "scenarios": "qa-2 and QA-03"}', { fault: 'test', scenarios: ['QA-02', 'QA-03'] }],
  ['work', '[]', { findings: [] }],
  ['work', '{"verdict": "APPROVED", "findings": [], "lessons": ["x"]}', { findings: [] }],
])('asked about the %s, %s means what it says', ([about, text, judgement]) => {
  expect(parse(about, text).judgement).toMatchObject(judgement);
});

test('a finding is read under the names that reviewers give its parts', () => {
  const written = { Severity: 'High', location: 'src/a.ts:12-15', description: 'It leaks', suggestion: 'Close it' };
  const finding = {
    severity: 'major',
    security: false,
    file: 'src/a.ts',
    line: 12,
    issue: 'It leaks',
    fix: 'Close it',
  };
  for (const value of [{ issues: [written] }, [written], { findings: written }])
    expect(parse('work', `\`\`\`json\n${JSON.stringify(value, null, 2)}\n\`\`\``).judgement).toEqual({
      findings: [finding],
    });
});

test('the worst finding comes first, and none is lost past the limit', () => {
  const findings = [
    ...Array.from({ length: 60 }, (_, number) => ({ severity: 'minor', issue: `style ${number}` })),
    { severity: 'CRITICAL', issue: 'leak', line: '7', security: 'yes' },
  ];
  const read = parse('work', JSON.stringify({ findings })).judgement.findings;
  expect(read[0]).toEqual({ severity: 'critical', security: true, file: null, line: 7, issue: 'leak', fix: '' });
  expect([read.length, read.at(-1).issue.split('\n').length]).toEqual([51, 11]);
});

test('the form of a verdict offers only what can be carried out', () => {
  expect(formOf(ASKED.blocker)).toMatchObject({
    properties: { verdict: { enum: ['APPROVED', 'REJECTED'] } },
    required: ['notes', 'verdict'],
    additionalProperties: false,
  });
});

test('lessons in the file do not get in the way of a structured answer, and are no verdict by themselves', () => {
  const [inquiry, lessons] = [{ about: 'work', verdicts: [] }, '{"lessons": ["Prices are whole cents."]}'];
  expect(parseJudgement(inquiry, ['{"findings": []}', lessons]).judgement).toEqual({ findings: [] });
  expect(parseJudgement(inquiry, [lessons]).judgement).toBeNull();
});
