import type { RunJson } from '../../lib/kinds/types.ts';

export const STANDINGS = ['needsYou', 'atWork', 'toReview', 'earlier'] as const;

type Listed = Pick<RunJson, 'id' | 'status' | 'decisions' | 'finishedAt' | 'review' | 'canApply' | 'pushed' | 'branch'>;

/** `runs` are newest first. Work that a follow-up has gone on from is reviewed with that follow-up. */
export function standingOf(run: Listed, runs: Listed[]): (typeof STANDINGS)[number] {
  const hasQuestion = run.decisions.some(({ status }) => status === 'open');
  if (!run.finishedAt) return hasQuestion || run.status === 'paused' ? 'needsYou' : 'atWork';
  const isOnBranch = (other: Listed) => other.branch === run.branch && (other.review || !other.finishedAt);
  const isLatest = runs.find(isOnBranch) === run;
  return run.review && run.canApply && !run.pushed && isLatest ? 'toReview' : 'earlier';
}
