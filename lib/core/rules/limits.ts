// The numbers that a run goes by. docs/limits.md is made from their descriptions.

import { z } from 'zod';
import {
  BACKOFF_STRATEGIES,
  type BackoffReason,
  DEFAULT_POLICY,
  MAX_UNBLOCK_REQUESTS,
} from './continuation/constants.ts';

const MINUTE = 60_000;
export const PAGE_LOAD_MS = 15_000;
/** Node's timers overflow a little above 24 days. */
const duration = (fallback: number) => z.int().min(100).max(2_000_000_000).default(fallback);
const count = (fallback: number) => z.int().min(0).max(1000).default(fallback);

function strategy(reason: BackoffReason) {
  const { firstMs, factor, longestMs, tries, lastResort } = BACKOFF_STRATEGIES[reason];
  return z
    .strictObject({
      firstMs: duration(firstMs),
      factor: z.number().min(1).max(100).default(factor),
      longestMs: duration(longestMs),
      tries: count(tries),
      lastResort: z.enum(['ESCALATE', 'ABANDON']).default(lastResort),
    })
    .prefault({});
}

export const limitsSchema = z.strictObject({
  // Time
  attemptMs: duration(60 * MINUTE).describe('One turn of an agent.'),
  silenceMs: duration(10 * MINUTE).describe('A turn in which the agent prints nothing and changes no file.'),
  checkMs: duration(10 * MINUTE).describe('One install or check. It grows to three times the slowest on the base.'),
  stallMs: duration(30 * MINUTE).describe('Work in which no task makes progress. Waiting does not count.'),
  appStartMs: duration(MINUTE).describe('The wait for the app to answer.'),
  testRunMs: duration(10 * MINUTE).describe('One run of all browser tests.'),
  testMs: duration(30_000).describe('One browser test. An action gets a third, and an assertion a sixth.'),
  pageMs: z.int().min(100).max(90_000).default(PAGE_LOAD_MS).describe('The wait for a page that Zeus opens.'),
  entryWaitMs: duration(2 * MINUTE).describe('The least that a contest waits for a slower entry.'),
  proofMs: z.int().min(0).max(2_000_000_000).default(MINUTE).describe("The search for what a change's tests miss."),

  // Recovery
  turnsPerTask: count(60).describe('Agent calls for one task, in any role. Then it is abandoned.'),
  retries: count(1).describe('Retries in a row before Zeus asks.'),
  attempts: z
    .int()
    .min(1)
    .max(1000)
    .optional()
    .describe('Attempts that Zeus gives a task by itself: six, or `retries` + 1 if that is more.'),
  corrections: count(3).describe("Tries in a row to mend an answer that Zeus can't read."),
  sameFailures: count(3).describe('Failures for the same reason that count as a loop.'),
  planRevisions: count(2).describe('Revisions that the architect can demand of a plan.'),
  replans: count(2).describe('New plans during the implementation.'),
  merges: count(3).describe('Merges by the architect for one task.'),
  healerLoops: count(5).describe('Repairs after failed browser tests, and as many again of pages.'),
  toleratedFailures: count(1).describe('Failed tasks before Zeus asks whether to test.'),
  conditionalPercent: count(80).describe('The share of scenarios that must pass for CONDITIONAL.'),
  landingBatch: z.int().min(1).max(100).default(16).describe('Tasks that are checked and merged together.'),

  // Continuation
  escalations: count(1).describe('Escalations before Zeus asks.'),
  unblocks: count(MAX_UNBLOCK_REQUESTS).describe('Requests to the architect for a blocked task.'),
  zombieMs: duration(DEFAULT_POLICY.zombieMs).describe('How long a task may lie untouched.'),
  cooldownMs: duration(DEFAULT_POLICY.cooldownMs).describe('The rest after `selfDrives` turns.'),
  pollMs: duration(DEFAULT_POLICY.pollMs).describe("The time between sweeps, and between saves of a turn's work."),
  minBackoffMs: duration(DEFAULT_POLICY.minBackoffMs).describe('The least wait when a provider names one.'),
  selfDrives: count(DEFAULT_POLICY.selfDrives).describe(
    'Turns in a row after which a task that finishes no step rests.',
  ),
  stallsOnStep: count(DEFAULT_POLICY.stallsOnStep).describe('Turns on one step before an escalation.'),
  turnsWithoutProgress: count(DEFAULT_POLICY.turnsWithoutProgress).describe(
    'Turns that finish no step before an escalation.',
  ),
  reassignments: count(DEFAULT_POLICY.reassignments).describe('Lost workers after which a task is abandoned.'),
  backoff: z
    .strictObject({
      rate_limit: strategy('rate_limit'),
      billing: strategy('billing'),
      timeout: strategy('timeout'),
      context_overflow: strategy('context_overflow'),
      unknown: strategy('unknown'),
    })
    .prefault({}),
});
