// What a task's claims come to, and why one is not proved.

import { say } from '../messages/index.ts';
import type { Message } from '../messages/message.ts';
import type { Doubt, ProvedClaim, Review } from './state/proof.ts';
import { isShown } from './state/proof.ts';
import type { Task } from './state/task.ts';
import { needsProof } from './variants.ts';

export const ABOUT_DOUBT: Record<Doubt, Message> = {
  failed: say.report.testFails,
  weak: say.report.testProvesNothing,
  skipped: say.report.testSkipped,
  missing: say.report.noTest,
  flaky: say.report.flaky,
  faults: say.report.appErrors,
  no_scenario: say.report.noScenario,
  left_out: say.report.noFeature,
  not_run: say.report.testsNotRun,
  not_landed: say.report.notLanded,
  check_fails: say.report.checkFails,
  no_checks: say.report.noCheckTests,
  not_measured: say.proof.notMeasured,
  no_own_test: say.report.noOwnTest,
  no_named_test: say.proof.noNamedTest,
  unknown_test: say.proof.unknownTest,
  passes_before: say.report.passesBefore,
  only_names: say.proof.onlyNames,
  no_assertion: say.proof.noAssertion,
  reads_source: say.proof.readsSource,
  unguarded: say.proof.unguarded,
  unconfirmed: say.proof.unconfirmed,
  out_of_time: say.proof.outOfTime,
  scenario_proves_nothing: say.proof.scenarioProvesNothing,
  not_judged: say.report.notJudged,
  finding_open: say.report.findingOpen,
  data_lost: say.report.dataLost,
  data_unseen: say.report.dataUnseen,
};

/** Without a proof, the whole task is one claim, and only its landing says whether it needed a test. */
export function claimsOf(task: Task): ProvedClaim[] {
  const { proof, needsTest } = task.evidence;
  if (proof) return proof.claims;
  const whole = { quote: null, tests: [] };
  if (task.spec.type === 'check') return [{ ...whole, strength: 'proved' }];
  if (needsTest === false || task.spec.type === 'merge') return [{ ...whole, strength: 'needs_no_test' }];
  return [{ ...whole, strength: 'weak', doubt: 'not_measured' }];
}

/** Work that was taken up from git has no record here, and a child run has its own result. */
export function unprovedClaims(task: Task): ProvedClaim[] {
  const { proof, needsTest } = task.evidence;
  return needsProof(task) && (proof || needsTest) ? claimsOf(task).filter((claim) => !isShown(claim)) : [];
}

export const aboutUnproved = ({ title }: Task, { quote, doubt = 'not_measured' }: ProvedClaim) =>
  say.proof.notProved({ claim: quote ?? title, why: ABOUT_DOUBT[doubt] });

/** A review that lists no claims leaves those of the one before standing. */
export const reviewAfter = ({ evidence }: Task, { claims, deniesRefactoring, agreesUntestable }: Review): Review => ({
  claims: claims ?? evidence.review?.claims,
  deniesRefactoring,
  agreesUntestable,
});

/** The verdict on work whose claims are all shown. */
export function aboutProof(claims: ProvedClaim[]): Message {
  const proved = claims.filter(({ strength }) => strength === 'proved');
  if (proved.length === 0) return say.review.needsNoTest;
  if (proved.some(({ isJudgement }) => isJudgement)) return say.review.judged;
  if (proved.every(({ isPlayed }) => isPlayed)) return say.review.played;
  return proved.every(({ isRefactoring }) => isRefactoring) ? say.review.refactored : say.review.proved;
}
