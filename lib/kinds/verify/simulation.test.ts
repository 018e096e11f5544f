import { expect, test } from 'vitest';
import { troubledSurvey } from '../../../e2e/support/simulated-world.ts';
import { simulate } from '../../../e2e/support/simulation.ts';
import { verify } from './kind.ts';
import { lastVerification } from './state.ts';

const own = ({ chance, pick }) => ({
  subject: { ref: null, commit: 'work', base: 'base', onto: 'main', branch: 'mine', pull: pick([null, 7]) },
  ...{ title: 'x', request: null, said: '', notes: [], question: null },
  ...{ isEmpty: chance(0.02), isRefactoring: chance(0.1), wantsFix: chance(0.5) },
});

const results = (random) => ({
  survey: troubledSurvey(random),
  check() {
    const failure = random.chance(random.trouble) ? { kind: 'test', summary: 'This.', detail: '' } : null;
    return { failure, evidence: { observed: failure ? [{ type: 'broken', file: null, line: null, text: 'x' }] : [] } };
  },
});

function during(run, { kind, task }) {
  const { turn } = run.tasks.find(({ key }) => key === task) ?? {};
  if (task?.startsWith('verify') && (kind === 'land' || (kind === 'turn' && turn.purpose !== 'review')))
    throw new Error(`${task} had a ${kind} to ${turn.purpose}`);
}

const isProven = (run) =>
  run.own.isEmpty || (lastVerification(run).status === 'completed' && lastVerification(run).failures.length === 0);

test('600 verify runs with random failures and answers end, and only a fix ever writes', () => {
  const subject = { kind: verify, own, results, during, isProven, meddling: 0.03, mostTasks: () => 3 };
  expect(simulate({ ...subject, landsNothing: (key) => key.startsWith('verify') }, 600)).toEqual(
    expect.arrayContaining(['SUCCESS', 'PARTIAL', 'FAILED', 'cancelled']),
  );
});
