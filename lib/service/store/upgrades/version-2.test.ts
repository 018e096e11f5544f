// The archives in e2e/released hold whole runs. These are the states that none of them was stopped in.
import { expect, test } from 'vitest';
import { fromVersion1 } from './version-1.ts';
import { fromVersion2 } from './version-2.ts';

const task = (fields) => ({
  role: 'implementer',
  status: 'pending',
  turn: { purpose: 'work' },
  failures: [],
  exam: {},
  ...fields,
});
const upgraded = (fields) =>
  fromVersion2({
    ...{ kind: 'change', own: {}, parse: { projectName: 'calc' }, tests: {}, tasks: [], jobs: [] },
    ...{ phase: 'implementation', phases: { implementation: { status: 'in_progress', step: 'tasks' } } },
    ...fields,
  });

test.for([
  [{ entry: { of: 'a', number: 2, spentMs: 5 } }, { type: 'entry', of: 'a', number: 2, spentMs: 5 }],
  [{ entry: { of: 'a', number: 0, spentMs: 5 } }, { type: 'tie_break', of: 'a' }],
  [
    { isAdvice: true, turn: { purpose: 'answer' }, answerSchema: '{}' },
    { type: 'question', schema: '{}' },
  ],
  [{ isAdvice: true, turn: { purpose: 'inspect' } }, { type: 'inspection' }],
  [{ isAdvice: true, role: 'planner' }, { type: 'document' }],
  [
    { role: 'planner', mayAsk: true },
    { type: 'plan', mayAsk: true },
  ],
  [{ joins: 'abc' }, { type: 'merge', commit: 'abc' }],
  [{ scenarios: [] }, { type: 'repair', scenarios: [] }],
  [{ mayBeEmpty: 'check' }, { type: 'check' }],
  [{ mayBeEmpty: 'accepted' }, { type: 'code', mayBeEmpty: 'accepted' }],
  [{ part: { of: 'a', steps: 2 } }, { type: 'code', part: { of: 'a', steps: 2 } }],
])('a task with the flags %j is %j', ([flags, spec]) => {
  expect(upgraded({ tasks: [task(flags)] }).tasks[0].spec).toMatchObject(spec);
});

test.for([
  [{ status: 'in_progress' }, null],
  [
    { status: 'completed', commit: 'abc', rolledBack: 'It broke QA-01.' },
    { type: 'landed', commit: 'abc', rolledBack: 'It broke QA-01.' },
  ],
  [{ status: 'completed', entry: { of: 'a', number: 1 } }, { type: 'won' }],
  [
    { status: 'completed', advice: 'Yes.' },
    { type: 'delivered', text: 'Yes.' },
  ],
  [{ status: 'skipped', isAnswered: true }, { type: 'answered' }],
  [{ status: 'skipped', isOrphaned: true }, { type: 'orphaned' }],
  [{ status: 'failed' }, { type: 'unfinished' }],
])('a task that ended as %j has the outcome %j', ([fields, outcome]) => {
  expect(upgraded({ tasks: [task(fields)] }).tasks[0].outcome).toEqual(outcome);
});

test('jobs and failures go on under their new names', () => {
  const failure = { kind: 'exam', gist: 'x' };
  const run = upgraded({
    jobs: [{ kind: 'crown' }, { kind: 'restore' }, { kind: 'land', riders: ['b'] }],
    tasks: [task({ failures: [failure], exam: { disputed: failure } })],
  });

  expect(run.jobs).toMatchObject([{ kind: 'adopt_winner' }, { kind: 'revert' }, { kind: 'land', batchedTasks: ['b'] }]);
  expect(run.tasks).toMatchObject([
    { failures: [{ kind: 'test_change' }], testGuard: { disputed: { kind: 'test_change', gist: 'x' } } },
  ]);
});

test('a milestone run that was measuring its checks after the planning goes back to where that is done now', () => {
  const phases = { implementation: { status: 'in_progress', step: 'survey' } };
  expect(upgraded({ kind: 'milestone', own: { rounds: [{ number: 1 }, { number: 2 }] }, phases })).toMatchObject({
    phase: 'planning',
    step: 'checks',
    own: { begun: [{ number: 1 }], upcoming: { number: 2 } },
  });
});

test('a finding that version 1 had put before the architect, and kept only as text, is still open', () => {
  const stored = {
    purpose: 'judge_finding',
    attempts: 1,
    endedAt: null,
    findings: null,
    failures: [{ detail: 'It leaks.' }],
  };
  const [{ attempt }] = fromVersion1({ tasks: [stored], decisions: [] }).tasks;
  expect(attempt.findings).toMatchObject([{ severity: 'major', issue: 'It leaks.', standing: 'repeated' }]);
});
