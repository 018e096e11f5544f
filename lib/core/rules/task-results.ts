// A task's way: turns until its steps are done, then the checks, the review and the merge queue.

import { english, say } from '../messages/index.ts';
import { endsWithAnswer } from './accounts.ts';
import { noteAmendment, openAmendment, ruleOnAmendment } from './amendments.ts';
import { standingReview, takeReview, winnerAdopted } from './contests/contest.ts';
import { disputeJudged } from './contests/rulings.ts';
import { crossed, tieBreakWritten } from './contests/tie-break.ts';
import { LifecycleEndAdapter } from './continuation/adapters.ts';
import type { Step } from './continuation/self-driving.ts';
import { recordError } from './draft.ts';
import { settleReproduced } from './findings.ts';
import type { JobResults, Landed, TurnResult } from './jobs.ts';
import type { Draft, RunWithRules } from './kind-rules.ts';
import { neverStarts, turnedAway } from './lasting-errors.ts';
import { noteLessons } from './lessons.ts';
import { putQuestions } from './plan-questions.ts';
import { complain } from './recovery/complaints.ts';
import { conflicted, mergeFailed, recover } from './recovery/failures.ts';
import { sendBackForPages } from './recovery/pages.ts';
import { askForProofOrLand } from './recovery/proof.ts';
import { takeFindings, testsTried } from './recovery/reviews.ts';
import { noteFailedSnapshot, noteFlaky, testsChanged } from './recovery/test-changes.ts';
import { announce, answered, consulted, inspected, reviewed } from './recovery/verdicts.ts';
import { makesPlan, type Purpose, rowOf } from './roles.ts';
import { hasJudge, taskOf } from './run.ts';
import type { LeftOut } from './state/attempt.ts';
import type { Job } from './state/job.ts';
import type { Task } from './state/task.ts';
import { handedOver, takenBack } from './takeover.ts';
import { brokeOff, openSteps, ownSteps } from './task.ts';
import { completeTask, deliver, endTask, holdTask, moveTask, queueTurn } from './tasks.ts';
import { givesVerdict, needsProof, partOf, specAs, variantOf } from './variants.ts';
import { verified } from './verification.ts';

const MOST_LEFT_OUT = 30;

type TaskJob = 'turn' | 'check' | 'try_tests' | 'land' | 'cross' | 'adopt_winner' | 'hand_over' | 'take_back';

const AFTER_JOB: { [K in TaskJob]: (draft: Draft, task: Task, result: JobResults[K], job: Job) => void } = {
  turn: turnEnded,
  check: (draft, task, result) => (givesVerdict(task) ? verified : checked)(draft, task, result),
  try_tests: testsTried,
  land: landed,
  cross: (_draft, task, grid) => crossed(task, grid),
  adopt_winner: winnerAdopted,
  hand_over: handedOver,
  take_back: takenBack,
};

export const taskJobDone = (draft: Draft, task: Task, job: Job, result: unknown) =>
  AFTER_JOB[job.kind as TaskJob](draft, task, result as never, job);

const AFTER_TURN: Record<Purpose, (draft: Draft, task: Task, result: TurnResult, job: Job) => void> = {
  work: worked,
  fix_test: worked,
  break_tie: tieBreakWritten,
  review: reviewed,
  inspect: inspected,
  answer: answered,
  judge_test: consulted,
  judge_change: consulted,
  judge_finding: consulted,
  unblock: consulted,
  judge_plan: planJudged,
  judge_entry(draft, task, { judgement }) {
    announce(draft, task, judgement);
    disputeJudged(draft, task, judgement);
  },
  merge: (draft, task, { failure }) =>
    failure ? mergeFailed(draft, task, failure) : moveTask(draft, task, 'in_progress', 'check'),
};

/** Returns whether more steps are done than before. */
export function noteSteps(draft: Draft, task: Task, steps: Step[]): boolean {
  const count = () => ({ done: ownSteps(task).length - openSteps(task).length, total: ownSteps(task).length });
  const before = count();
  task.steps = steps;
  const after = count();
  if (after.done !== before.done || after.total !== before.total)
    draft.events.push({ type: 'steps', task: task.key, ...after });
  return after.done > before.done;
}

function turnEnded(draft: Draft, task: Task, result: TurnResult, job: Job): void {
  const { outage, work, failure } = result;
  if (work) {
    Object.assign(task.attempt, {
      hasWork: work.hasWork,
      diff: work.diff,
      leftOut: allLeftOut(task, work.leftOut),
      message: work.message ?? task.attempt.message,
      said: (task.turn.purpose === 'work' && result.said) || task.attempt.said,
    });
    task.attempt.isChanged ||= work.isChanged;
    noteSteps(draft, task, work.steps);
  }
  const declared = { ...task.evidence.declared, ...result.declared };
  // A new word from the author has to be measured and reviewed, as new code has.
  if (result.declared && JSON.stringify(declared) !== JSON.stringify(task.evidence.declared ?? {})) {
    task.evidence.declared = declared;
    task.attempt.isChanged = true;
  }
  if (work && task.attempt.isChanged && needsProof(task))
    Object.assign(task.evidence, { checked: undefined, proof: undefined });
  // A reviewer that is asked to mend its verdict starts from a clean folder, and its tests are not to be lost.
  if (result.offered) task.evidence.offered = { artifact: result.offered };
  if (result.discarded?.length)
    task.testGuard.discarded = [...new Set([...(task.testGuard.discarded ?? []), ...result.discarded])];
  if (neverStarts(draft, task, result)) return queueTurn(draft, task, {});
  if (outage) return providerFailed(draft, task, outage);
  task.counters.tries = {};
  noteLessons(task, result);
  noteAmendment(draft, task, result);
  if (endsWithAnswer(draft, task, result) || putQuestions(draft, task, result) || complain(draft, task, result)) return;
  if (result.complaint && !failure)
    recordError(draft, 'STEP_SKIP', say.task.about({ task: task.key, cause: result.complaint.text }));
  AFTER_TURN[task.turn.purpose](draft, task, result, job);
}

/** A file that was held back is gone by the next turn, and is still worth naming. */
function allLeftOut({ attempt: { leftOut = [] } }: Task, more: LeftOut[] = []): LeftOut[] | undefined {
  const all = [...new Map([...leftOut, ...more].map((one) => [one.path, one])).values()].slice(-MOST_LEFT_OUT);
  return all.length > 0 ? all : undefined;
}

function providerFailed(
  draft: Draft,
  task: Task,
  { reason, suggestedBackoffMs, isAboutModel, message }: NonNullable<TurnResult['outage']>,
): void {
  if (reason !== 'auth' && reason !== 'budget')
    return LifecycleEndAdapter.providerFailed(draft, task, { reason, suggestedBackoffMs, message: english(message) });
  if (reason === 'auth' && task.turn.agent) turnedAway(draft, task.turn.agent, message, isAboutModel);
  queueTurn(draft, task, {});
}

function worked(draft: Draft, task: Task, { failure, blocker, work, delivered }: TurnResult, job: Job): void {
  const [crashed, isDispensable] = [failure && brokeOff(failure), variantOf(task).afterFailure === 'skip'];
  Object.assign(task.attempt, { setAside: null, blocker });
  if (isDispensable && failure) return endTask(draft, task, 'skipped', failure.summary);
  if (delivered !== undefined) return deliver(draft, task, delivered);
  if (!crashed) task.notes.next = '';
  if (blocker && !crashed && !isDispensable) return holdTask(draft, task, { kind: 'blocked' });
  if (!crashed && openAmendment(task) && (!failure || failure.kind === 'no_change'))
    return queueTurn(draft, task, { purpose: 'judge_plan' });
  // The first steps may change no code, so an agent that has ticked some, and not all, is given the rest.
  const underWay =
    failure?.kind === 'no_change' && openSteps(task).length > 0 && ownSteps(task).some((step) => step.done);
  if (failure && !underWay) return recover(draft, task, failure, 'work');
  if (task.turn.purpose === 'work' && LifecycleEndAdapter.turnEnded(draft, task, job.claimedAt)) return;
  examine(draft, task, work?.hasNoChecks);
}

/** Work that is whole and was built on an amendment needs no further turn once that is approved. */
function planJudged(draft: Draft, task: Task, { judgement }: TurnResult): void {
  announce(draft, task, judgement);
  const isApproved = ruleOnAmendment(task, judgement);
  task.turn.purpose = 'work';
  if (!isApproved || !task.attempt.isChanged || openSteps(task).length > 0)
    return queueTurn(draft, task, { cue: 'continue' });
  task.notes.next = '';
  examine(draft, task);
}

function examine(draft: Draft, task: Task, hasNoChecks = false): void {
  // It has been checked and reviewed as it is, and only lacked proof.
  if (task.failures.at(-1)?.kind === 'unproved' && task.evidence.proof)
    return moveTask(draft, task, 'in_progress', 'land');
  task.attempt.checked = undefined;
  task.evidence.offered = undefined;
  // Other work is checked as it lands, unless a review comes first: none is spent on work that fails its checks.
  const isCheckedFirst = rowOf(task).isCheckedAlone || (!makesPlan(task) && isReviewed(draft, task));
  // An entry meets the guards with its checks, and scenarios are played with them.
  const hasScenarios = Boolean(task.evidence.declared?.scenarios?.length);
  if (hasScenarios || (isCheckedFirst && (!hasNoChecks || variantOf(task).delivers === 'entry')))
    moveTask(draft, task, 'in_progress', 'check');
  else reviewOrLand(draft, task);
}

function checked(draft: Draft, task: Task, result: JobResults['check']): void {
  const { failure, snapshot, passed, checked, flaky, evidence } = result;
  Object.assign(task.attempt, { passed, checked });
  if (needsProof(task))
    Object.assign(task.evidence, { checked: evidence?.checked, proof: evidence?.proof, risks: evidence?.risks });
  noteFlaky(task, flaky);
  noteFailedSnapshot(task, snapshot);
  if (task.turn.purpose === 'merge')
    return failure ? mergeFailed(draft, task, failure) : moveTask(draft, task, 'in_progress', 'land');
  const found = takeReview(task);
  if (failure?.kind === 'test_change') return testsChanged(draft, task, failure);
  if (failure) return recover(draft, task, failure, 'work');
  if (!task.testGuard.waived) settleReproduced(task.attempt, 'mended');
  if (found) takeFindings(draft, task, found);
  else if (!sendBackForPages(draft, task)) reviewOrLand(draft, task);
}

/** Where the plan is the user's, so is the approval of whatever the planner adds to it. */
const isReviewed = ({ run, rules }: RunWithRules, task: Task) =>
  (specAs(task, 'verification')?.isReviewed ?? run.settings.review) &&
  hasJudge(run, task, 'review') &&
  (rules.ownPlan !== undefined || !makesPlan(task));

/** Whether a review comes after the checks that the task is in. The proof is then made while the reviewer works. */
export const awaitsReview = (subject: RunWithRules, task: Task) =>
  isReviewed(subject, task) && task.turn.purpose !== 'merge' && !standingReview(task);

function reviewOrLand(draft: Draft, task: Task): void {
  task.counters.strikes.work = 0;
  if (isReviewed(draft, task)) queueTurn(draft, task, { purpose: 'review' });
  else askForProofOrLand(draft, task);
}

function landed(draft: Draft, task: Task, landing: JobResults['land']): void {
  const { run } = draft;
  noteFlaky(task, landing.flaky);
  if (landing.failure?.kind === 'no_change' && variantOf(task).afterNoChange === 'skip')
    return endTask(draft, task, 'skipped', landing.failure.summary);

  if (landing.failure?.kind === 'conflict') return conflicted(draft, task, landing.failure);
  if (landing.failure?.kind === 'test_change') return testsChanged(draft, task, landing.failure);
  if (landing.failure) {
    noteFailedSnapshot(task, landing.snapshot);
    return recover(draft, task, landing.failure, 'land');
  }
  run.project = landing.project ?? run.project;
  // The folder has only what was applied before this.
  run.applied = null;

  complete(draft, task, landing);
  for (const batched of landing.batchedTasks ?? []) complete(draft, taskOf(run, batched.key), batched);
}

function complete(draft: Draft, task: Task, { commit, testDiff, changed, needsTest, risks }: Landed): void {
  task.testGuard.diff = testDiff || undefined;
  Object.assign(task.evidence, { needsTest, risks: risks ?? task.evidence.risks });
  completeTask(draft, task, { type: 'landed', commit, changed });
  const whole = draft.run.tasks.find(({ key }) => key === partOf(task)?.of);
  if (whole) whole.steps = task.steps;
}
