import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import * as c from './index.ts';

const [SECOND, MINUTE, HOUR] = [1000, 60_000, 3_600_000];
const NOW = 100 * HOUR;
const steps = (done, total) =>
  Array.from({ length: total }, (_, index) => ({ text: `step ${index}`, done: index < done }));
const seeded = { seed: 7, numRuns: 300 };

test('the constants', () => {
  expect(c).toMatchObject({
    ZOMBIE_TASK_TTL_MS: 24 * HOUR,
    CONTINUATION_COOLDOWN_MS: 5 * MINUTE,
    MAX_CONSECUTIVE_SELF_DRIVES: 20,
    MAX_STALLS_ON_SAME_STEP: 3,
    MAX_ZERO_PROGRESS_RUNS: 5,
    MAX_UNBLOCK_REQUESTS: 3,
    ACTIONS: { length: 8 },
  });
});

describe('polling', () => {
  const idle = {
    status: 'in_progress',
    busy: false,
    createdAt: 0,
    lastActivityAt: NOW - HOUR,
    lastContinuedAt: null,
    backoffUntil: null,
    reassignments: 0,
  };
  const zombie = { lastActivityAt: NOW - 24 * HOUR - 1 };

  test.for([
    ...['completed', 'failed', 'skipped', 'abandoned', 'cancelled', 'pending_approval'].map((status) => [
      { status, ...zombie },
      'SKIP',
    ]),
    [{ busy: true, ...zombie }, 'SKIP'],
    [{ ...zombie, backoffUntil: NOW + 1 }, 'BACKLOG_RECOVER'],
    [{ ...zombie, reassignments: 1 }, 'BACKLOG_RECOVER'],
    [{ ...zombie, reassignments: 2 }, 'ABANDON'],
    [{ lastActivityAt: NOW - 24 * HOUR }, 'CONTINUE'],
    [{ backoffUntil: NOW + 1, status: 'blocked' }, 'SKIP'],
    [{ backoffUntil: NOW }, 'CONTINUE'],
    [{ lastContinuedAt: NOW - 5 * MINUTE + 1 }, 'SKIP'],
    [{ lastContinuedAt: NOW - 5 * MINUTE }, 'CONTINUE'],
    [{ lastActivityAt: NOW - 30 * SECOND + 1 }, 'SKIP'],
    [{ lastActivityAt: NOW - 30 * SECOND }, 'CONTINUE'],
    [{ lastActivityAt: null, createdAt: NOW - 1 }, 'SKIP'],
    [{ status: 'blocked' }, 'UNBLOCK'],
  ])('%j gives %s', ([change, type]) => {
    expect(c.decidePollingAction({ ...idle, ...change }, NOW)).toEqual({ type, reason: expect.stringMatching(/\w/) });
  });

  test.for([
    [{ createdAt: 0, lastActivityAt: NOW - 24 * HOUR }, false],
    [{ createdAt: 0, lastActivityAt: NOW - 24 * HOUR - 1 }, true],
    [{ createdAt: NOW - 24 * HOUR, lastActivityAt: null }, false],
    [{ createdAt: NOW - 24 * HOUR - 1, lastActivityAt: null }, true],
  ])('%j is a zombie: %s', ([task, isZombie]) => {
    expect(c.checkZombie(task, NOW)).toBe(isZombie);
  });

  test('a busy agent is never disturbed', () => {
    const time = fc.option(fc.integer({ min: 0, max: 2 * NOW }));
    const task = fc.record({
      status: fc.constantFrom('in_progress', 'blocked'),
      lastActivityAt: time,
      lastContinuedAt: time,
      backoffUntil: time,
    });
    fc.assert(
      fc.property(task, (one) => {
        expect(c.decidePollingAction({ ...idle, ...one, busy: true }, NOW).type).toBe('SKIP');
      }),
      seeded,
    );
  });
});

describe('self-driving', () => {
  const open = { steps: steps(1, 3), busy: false };

  test.for([
    [null, {}, 'SKIP'],
    [{ ...open, steps: [] }, { turnsOnStep: 9 }, 'SKIP'],
    [{ ...open, steps: steps(3, 3) }, { turnsOnStep: 9 }, 'SKIP'],
    [{ ...open, busy: true }, { turnsOnStep: 9 }, 'SKIP'],
    [open, { turnsInARow: 20, turnsOnStep: 9 }, 'SKIP'],
    [open, { turnsInARow: 19, turnsOnStep: 2, turnsWithoutProgress: 4 }, 'CONTINUE'],
    [open, { turnsOnStep: 3 }, 'ESCALATE'],
    [open, { turnsWithoutProgress: 5 }, 'ESCALATE'],
  ])('after a turn (%#)', ([task, progress, type]) => {
    expect(c.decideSelfDrivingAction(task, { ...c.NO_PROGRESS, ...progress }).type).toBe(type);
  });

  test.for([
    [open, NOW - 1499, 'SKIP'],
    [open, NOW - 1500, 'CONTINUE'],
    [open, null, 'CONTINUE'],
    [null, null, 'SKIP'],
    [{ ...open, steps: steps(3, 3) }, null, 'SKIP'],
    [{ ...open, busy: true }, null, 'SKIP'],
  ])('after a completed step (%#)', ([task, firedAt, type]) => {
    expect(c.decideStepContinuationAction(task, { firedAt }, NOW).type).toBe(type);
  });

  const stalled = {
    ...c.NO_PROGRESS,
    turnsInARow: 7,
    turnsOnStep: 2,
    turnsWithoutProgress: 4,
    step: 'step 1',
    stepsDone: 1,
    lastTurnEndedAt: NOW,
  };
  const counts = ({ turnsInARow, turnsOnStep, turnsWithoutProgress }) => [
    turnsInARow,
    turnsOnStep,
    turnsWithoutProgress,
  ];

  test.for([
    ['no progress', steps(1, 3), 0, 1, [8, 3, 5]],
    ['a finished step', steps(2, 3), 0, 1, [8, 0, 0]],
    ['another step, and no more done', steps(0, 3), 0, 1, [8, 1, 5]],
    ['a gap just under the cooldown', steps(1, 3), 5 * MINUTE - 1, 1, [8, 3, 5]],
    ['a gap of the cooldown', steps(1, 3), 5 * MINUTE, 1, [1, 1, 1]],
    ['a long turn', steps(1, 3), 0, HOUR, [8, 3, 5]],
  ])('the counts after %s', ([, after, gap, length, expected]) => {
    expect(
      counts(c.updateSelfDrivingProgress(stalled, { steps: after, startedAt: NOW + gap }, NOW + gap + length)),
    ).toEqual(expected);
  });

  test('however an agent ticks and unticks, it is not continued more than five times for each step that it finishes', () => {
    fc.assert(
      fc.property(
        fc.array(fc.array(fc.boolean(), { minLength: 3, maxLength: 3 }), { minLength: 40, maxLength: 40 }),
        (turns) => {
          let progress = c.NO_PROGRESS;
          const continued = turns.findIndex((ticks) => {
            const ticked = [...ticks, false].map((done, index) => ({ text: `step ${index}`, done }));
            progress = c.updateSelfDrivingProgress(progress, { steps: ticked, startedAt: NOW }, NOW);
            return c.decideSelfDrivingAction({ steps: ticked, busy: false }, progress).type !== 'CONTINUE';
          });
          expect(continued).toBeGreaterThan(0);
          expect(continued).toBeLessThan(5 * (progress.stepsDone + 1));
        },
      ),
      seeded,
    );
  });
});

describe('backoff', () => {
  test.for([
    ['rate_limit', [MINUTE, 2 * MINUTE, 2 * HOUR], 8, 'ESCALATE'],
    ['billing', [HOUR, 3 * HOUR, 24 * HOUR], 5, 'ABANDON'],
    ['timeout', [MINUTE, 90 * SECOND, 10 * MINUTE], 10, 'ESCALATE'],
    ['context_overflow', [30 * MINUTE, HOUR, 2 * HOUR], 5, 'ESCALATE'],
    ['unknown', [5 * MINUTE, 10 * MINUTE, 2 * HOUR], 8, 'ESCALATE'],
  ])('%s', ([reason, delays, tries, lastResort]) => {
    expect([1, 2, tries].map((number) => c.calculateBackoffDelay(reason, number))).toEqual(delays);
    expect(c.decideBackoffAction({ reason }, 1).type).toBe(reason === 'context_overflow' ? 'COMPACT' : 'BACKOFF');
    expect(c.decideBackoffAction({ reason }, 2)).toMatchObject({ type: 'BACKOFF', delayMs: delays[1] });
    expect(c.decideBackoffAction({ reason }, tries).type).toBe('BACKOFF');
    expect(c.decideBackoffAction({ reason }, tries + 1).type).toBe(lastResort);
  });

  test.for([
    [0, 10 * SECOND],
    [9999, 10 * SECOND],
    [10_001, 10_001],
    [72 * HOUR, 72 * HOUR],
  ])('a named wait of %i ms gives %i', ([named, delayMs]) => {
    expect(c.decideBackoffAction({ reason: 'rate_limit', suggestedBackoffMs: named }, 3).delayMs).toBe(delayMs);
  });

  test('delays never shrink, and never pass the longest', () => {
    fc.assert(
      fc.property(fc.constantFrom(...c.BACKOFF_REASONS), fc.integer({ min: 1, max: 5000 }), (reason, number) => {
        expect(c.calculateBackoffDelay(reason, number + 1)).toBeGreaterThanOrEqual(
          c.calculateBackoffDelay(reason, number),
        );
        expect(c.calculateBackoffDelay(reason, number)).toBeLessThanOrEqual(c.BACKOFF_STRATEGIES[reason].longestMs);
      }),
      seeded,
    );
  });
});
