import { expect, test } from 'vitest';
import { simulate } from '../../../e2e/support/simulation.ts';
import { ask } from './kind.ts';
import { answerIn } from './state.ts';

const results = ({ turn }) => ({ turn: (task) => ({ ...turn(task), delivered: 'x' }), find_files: () => [] });

function during(_run, { kind }) {
  if (['survey', 'check', 'land'].includes(kind)) throw new Error(`A question had a ${kind}`);
}

test('300 ask runs with random failures and answers end, and none checks or lands anything', () => {
  const own = () => ({ earlier: [], attachments: [] });
  const subject = { kind: ask, own, results, during, isProven: answerIn, meddling: 0.03, mostTasks: () => 1 };
  expect(simulate({ ...subject, landsNothing: () => true }, 300)).toEqual(
    expect.arrayContaining(['SUCCESS', 'FAILED', 'cancelled']),
  );
});
