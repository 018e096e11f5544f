import type { Usage } from './state/values.ts';

export const NO_USAGE: Usage = Object.freeze({ inputTokens: 0, outputTokens: 0, costUsd: null });

export function addUsage(a: Usage, b: Usage, sign: 1 | -1 = 1): Usage {
  return {
    inputTokens: a.inputTokens + sign * b.inputTokens,
    outputTokens: a.outputTokens + sign * b.outputTokens,
    costUsd: a.costUsd === null && b.costUsd === null ? null : (a.costUsd ?? 0) + sign * (b.costUsd ?? 0),
  };
}

/** A turn's share of a total that an agent counts from the start of its conversation, unless it has lost count. */
export function usageSince(earlier: Usage, total: Usage): Usage {
  const share = (before: number, now: number) => (now >= before ? now - before : now);
  return {
    inputTokens: share(earlier.inputTokens, total.inputTokens),
    outputTokens: share(earlier.outputTokens, total.outputTokens),
    costUsd: total.costUsd === null ? null : share(earlier.costUsd ?? 0, total.costUsd),
  };
}
