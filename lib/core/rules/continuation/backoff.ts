import { say, word } from '../../messages/index.ts';
import { type Action, type BackoffReason, DEFAULT_POLICY } from './constants.ts';

/** Milliseconds to wait before try number `tryNumber`, counted from 1. A wait that the provider names wins. */
export function calculateBackoffDelay(
  reason: BackoffReason,
  tryNumber: number,
  suggestedBackoffMs?: number,
  policy = DEFAULT_POLICY,
): number {
  if (suggestedBackoffMs !== undefined) return Math.max(suggestedBackoffMs, policy.minBackoffMs);
  const { firstMs, factor, longestMs } = policy.backoff[reason];
  return Math.round(Math.min(firstMs * factor ** (Math.max(tryNumber, 1) - 1), longestMs));
}

/** What follows a provider's failure. `tryNumber` counts the failures in a row for that reason, this one included. */
export function decideBackoffAction(
  { reason, suggestedBackoffMs }: { reason: BackoffReason; suggestedBackoffMs?: number },
  tryNumber: number,
  policy = DEFAULT_POLICY,
): Action {
  const { tries, lastResort } = policy.backoff[reason];
  if (tryNumber > tries) return { type: lastResort, reason: say.task.providerGaveUp({ reason: word(reason), tries }) };
  if (reason === 'context_overflow' && tryNumber === 1)
    return { type: 'COMPACT', reason: say.task.conversationGrewTooLong };
  const delayMs = calculateBackoffDelay(reason, tryNumber, suggestedBackoffMs, policy);
  return { type: 'BACKOFF', reason: say.task.providerFailed({ reason: word(reason), tryNumber, tries }), delayMs };
}
