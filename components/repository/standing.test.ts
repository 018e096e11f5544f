import { expect, test } from 'vitest';
import { standingOf } from './standing.ts';

const run = (branch, more) => ({
  branch,
  status: 'finished',
  decisions: [],
  finishedAt: 'then',
  review: {},
  canApply: true,
  pushed: null,
  ...more,
});
const open = { status: 'running', finishedAt: null, review: null };

test('a line of runs is to be reviewed once, at its latest work, until that has been applied or pushed', () => {
  const runs = [
    run('asks', { ...open, decisions: [{ status: 'open' }] }),
    run('paused', { ...open, status: 'paused' }),
    run('goes on', open),
    run('goes on'),
    run('twice', { review: null, canApply: false }),
    run('twice'),
    run('twice'),
    run('applied', { canApply: false }),
    run('pushed', { pushed: {} }),
  ];
  expect(runs.map((one) => standingOf(one, runs)).join(' ')).toBe(
    'needsYou needsYou atWork earlier earlier toReview earlier earlier earlier',
  );
});
