import type { Message } from '../../messages/message.ts';

const SECOND = 1000;
const MINUTE = 60 * SECOND;
const HOUR = 60 * MINUTE;

export const ACTIONS = [
  'CONTINUE',
  'ESCALATE',
  'BACKOFF',
  'UNBLOCK',
  'COMPACT',
  'BACKLOG_RECOVER',
  'ABANDON',
  'SKIP',
] as const;
export type ActionType = (typeof ACTIONS)[number];

export interface Action<Reason = Message> {
  type: ActionType;
  reason: Reason;
  /** With BACKOFF: how long to wait. */
  delayMs?: number;
}

export const ZOMBIE_TASK_TTL_MS = 24 * HOUR;
export const CONTINUATION_COOLDOWN_MS = 5 * MINUTE;
export const MAX_CONSECUTIVE_SELF_DRIVES = 20;
export const MAX_STALLS_ON_SAME_STEP = 3;
export const MAX_ZERO_PROGRESS_RUNS = 5;
export const MAX_UNBLOCK_REQUESTS = 3;
export const MAX_REASSIGNMENTS = 3;
export const POLL_INTERVAL_MS = 30 * SECOND;
/** A completed step usually arrives together with the end of its turn, and only one of them may continue the task. */
export const SELF_DRIVING_GRACE_MS = 1500;
/** The least that Zeus waits when a provider names the wait. */
export const MIN_BACKOFF_MS = 10 * SECOND;

export const BACKOFF_REASONS = ['rate_limit', 'billing', 'timeout', 'context_overflow', 'unknown'] as const;
export type BackoffReason = (typeof BACKOFF_REASONS)[number];
/** `auth` is never retried. */
export type FailureReason = BackoffReason | 'auth';

export interface BackoffStrategy {
  firstMs: number;
  factor: number;
  longestMs: number;
  tries: number;
  lastResort: 'ESCALATE' | 'ABANDON';
}

export const BACKOFF_STRATEGIES: Record<BackoffReason, BackoffStrategy> = {
  rate_limit: { firstMs: MINUTE, factor: 2, longestMs: 2 * HOUR, tries: 8, lastResort: 'ESCALATE' },
  billing: { firstMs: HOUR, factor: 3, longestMs: 24 * HOUR, tries: 5, lastResort: 'ABANDON' },
  timeout: { firstMs: MINUTE, factor: 1.5, longestMs: 10 * MINUTE, tries: 10, lastResort: 'ESCALATE' },
  context_overflow: { firstMs: 30 * MINUTE, factor: 2, longestMs: 2 * HOUR, tries: 5, lastResort: 'ESCALATE' },
  unknown: { firstMs: 5 * MINUTE, factor: 2, longestMs: 2 * HOUR, tries: 8, lastResort: 'ESCALATE' },
};

/** The numbers that the functions go by. Each takes a policy as its last argument; a run's limits are one. */
export const DEFAULT_POLICY = {
  zombieMs: ZOMBIE_TASK_TTL_MS,
  cooldownMs: CONTINUATION_COOLDOWN_MS,
  pollMs: POLL_INTERVAL_MS,
  minBackoffMs: MIN_BACKOFF_MS,
  selfDrives: MAX_CONSECUTIVE_SELF_DRIVES,
  stallsOnStep: MAX_STALLS_ON_SAME_STEP,
  turnsWithoutProgress: MAX_ZERO_PROGRESS_RUNS,
  reassignments: MAX_REASSIGNMENTS,
  backoff: BACKOFF_STRATEGIES,
};
export type Policy = typeof DEFAULT_POLICY;
