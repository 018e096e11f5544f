// All that a verification has found, as one list, and the verdict that follows from it.

import { say } from '../../../core/messages/index.ts';
import type { Message } from '../../../core/messages/message.ts';
import { checkShortfalls, workingChecks } from '../../../core/rules/checks.ts';
import { ABOUT_DOUBT, aboutProof, claimsOf } from '../../../core/rules/claims.ts';
import type { Assessment } from '../../../core/rules/kind-rules.ts';
import { hasLanded } from '../../../core/rules/outcome.ts';
import { findingsOf, general, placed, type Remark, WEIGHTS, weakSpotsIn } from '../../../core/rules/remarks.ts';
import { findTask } from '../../../core/rules/run.ts';
import type { ProvedClaim } from '../../../core/rules/state/proof.ts';
import { isShown } from '../../../core/rules/state/proof.ts';
import { hasEnded } from '../../../core/rules/state/statuses.ts';
import type { Task } from '../../../core/rules/state/task.ts';
import { specAs } from '../../../core/rules/variants.ts';
import { verifySays } from '../messages/index.ts';
import type { VerifyRun } from '../state.ts';
import { FIX, isFixed, lastVerification } from '../state.ts';

const OF_OBSERVATION = { broken: 'breaks', weakened: 'unproved', changed: 'note' } as const;

/** Whether it has done all that it was to do. */
export const isWhole = (task: Task) =>
  task.status === 'completed' &&
  !(specAs(task, 'verification')?.isReviewed && task.failures.length === 0 && !task.attempt.findings);

function aboutClaim({ quote, doubt = 'not_measured' }: ProvedClaim): Message {
  if (quote) return say.proof.notProved({ claim: quote, why: ABOUT_DOUBT[doubt] });
  return doubt === 'no_own_test' ? verifySays.addTest : verifySays.whyNot({ why: ABOUT_DOUBT[doubt] });
}

function ofProof(task: Task): Remark[] {
  const unproved = claimsOf(task).filter((claim) => !isShown(claim));
  // Tests that have not run miss everything, and a further test would not help.
  const hasRun = unproved.every(({ doubt }) => doubt !== 'not_run');
  const spots = weakSpotsIn(task, unproved.length > 0 ? 'unproved' : 'note').filter(({ file }) => hasRun || !file);
  return [...unproved.map((claim) => general('unproved', aboutClaim(claim))), ...spots];
}

function ofChecks(run: VerifyRun): Remark[] {
  const lacks = [...checkShortfalls(run), ...(workingChecks(run).length === 0 ? [verifySays.noChecks] : [])];
  const causes = lacks.length > 0 ? (run.readiness?.causes ?? []) : [];
  return [...lacks, ...causes].map((text) => general('unproved', text));
}

function ofVerification(run: VerifyRun, task: Task): Remark[] {
  if (task.status !== 'completed') return [general('breaks', task.reason ?? verifySays.notVerified)];
  return [
    ...(task.evidence.observed ?? []).map(({ type, ...seen }) => ({ weight: OF_OBSERVATION[type], ...seen })),
    ...findingsOf(task),
    ...(task.failures.length > 0 ? [] : [...ofChecks(run), ...ofProof(task)]),
    ...(isWhole(task) ? [] : [general('unproved', verifySays.noReview)]),
  ];
}

/** The gravest first. Risks are not among them. */
export function remarksOf(run: VerifyRun): Remark[] {
  const [task, fix] = [lastVerification(run), findTask(run, FIX)];
  const found = task
    ? ofVerification(run, task)
    : run.own.isEmpty
      ? []
      : [general('breaks', run.stopped ?? verifySays.notVerified)];
  const all = [
    ...found,
    ...(fix && hasEnded(fix) && !hasLanded(fix)
      ? [general('unproved', verifySays.fixNotLanded({ reason: fix.reason ?? '' }))]
      : []),
    ...run.own.notes.map((text) => general('note', text)),
  ];
  return WEIGHTS.flatMap((weight) => all.filter((one) => one.weight === weight));
}

export const toDoOf = (run: VerifyRun) => remarksOf(run).filter(({ weight }) => weight !== 'note');

const aboutSuccess = (task: Task | undefined) => (task ? aboutProof(claimsOf(task)) : verifySays.nothingToVerify);

export function assess(run: VerifyRun): Assessment {
  const [task, toDo] = [lastVerification(run), toDoOf(run)];
  const result = toDo.length === 0 ? 'SUCCESS' : toDo[0]?.weight === 'breaks' ? 'FAILED' : 'PARTIAL';
  return {
    verdict: { result, shortfalls: toDo.map(placed) },
    headlines: {
      SUCCESS: aboutSuccess(task),
      // Proved work is PARTIAL where its verdict could not be posted.
      PARTIAL: result === 'SUCCESS' ? aboutSuccess(task) : verifySays.notProved,
      FAILED: task?.status === 'completed' ? verifySays.broken : verifySays.notVerified,
    },
    caution: isFixed(run) ? verifySays.fixedOn({ branch: run.branch }) : undefined,
  };
}
