// A task's way: turns until its steps are done, then the checks, the review and the merge queue.

import { english, say } from '../messages/index.ts';
import { endsWithAnswer } from './accounts.ts';
import { noteAmendment, openAmendment, ruleOnAmendment } from './amendments.ts';
import { takeFacts } from './checks.ts';
import { crowned, takeReview } from './contests/contest.ts';
import { disputeJudged } from './contests/rulings.ts';
import { crossed, tieBreakWritten } from './contests/tie-break.ts';
import { LifecycleEndAdapter } from './continuation/adapters.ts';
import type { Step } from './continuation/self-driving.ts';
import { type Draft, recordError } from './draft.ts';
import type { JobResult, JobResults, Landed, TurnResult } from './jobs.ts';
import { neverStarts, turnedAway } from './lasting-errors.ts';
import { noteLessons } from './lessons.ts';
import { putQuestions } from './plan-questions.ts';
import { complain, warn } from './recovery/complaints.ts';
import { examChanged, noteExam, noteFlaky } from './recovery/exam.ts';
import { conflicted, mergeFailed, recover } from './recovery/failures.ts';
import { foundIn } from './recovery/reviews.ts';
import { announce, answered, consulted, inspected, reviewed } from './recovery/verdicts.ts';
import { hasJudge, makesPlan, rowOf } from './roles.ts';
import { taskOf } from './run.ts';
import type { LeftOut } from './state/attempt.ts';
import type { Job } from './state/job.ts';
import type { Task } from './state/task.ts';
import { brokeOff, openSteps, ownSteps } from './task.ts';
import { completeAdvice, completeTask, endTask, holdTask, moveTask, queueTurn } from './tasks.ts';

const MOST_LEFT_OUT = 30;

export function taskJobDone(draft: Draft, task: Task, job: Job, result: JobResult): void {
  if (result.kind === 'turn') turnEnded(draft, task, job, result.value);
  else if (result.kind === 'check') checked(draft, task, result.value);
  else if (result.kind === 'land') landed(draft, task, result.value);
  else if (result.kind === 'cross') crossed(task, result.value);
  else if (result.kind === 'crown') crowned(draft, task, result.value);
  else throw new Error(`A ${result.kind} job belongs to no task.`);
}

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

function turnEnded(draft: Draft, task: Task, job: Job, result: TurnResult): void {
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
  if (result.discarded?.length)
    task.exam.discarded = [...new Set([...(task.exam.discarded ?? []), ...result.discarded])];
  if (neverStarts(draft, task, result)) return queueTurn(draft, task, {});
  if (outage) return providerFailed(draft, task, outage);
  task.counters.tries = {};
  noteLessons(task, result);
  noteAmendment(draft, task, result);
  if (endsWithAnswer(draft, task, result) || putQuestions(draft, task, result) || complain(draft, task, result)) return;
  if (result.complaint && !failure)
    recordError(draft, 'STEP_SKIP', say.task.about({ task: task.key, cause: result.complaint.text }));
  if (task.turn.purpose === 'review') return reviewed(draft, task, result);
  if (task.turn.purpose === 'inspect') return inspected(draft, task, result);
  if (task.turn.purpose === 'answer') return answered(draft, task, result);
  if (task.turn.purpose === 'judge_plan') return planJudged(draft, task, result);
  if (task.turn.purpose === 'judge_entry') {
    announce(draft, task, result.judgement);
    return disputeJudged(draft, task, result.judgement);
  }
  if (task.turn.purpose === 'break_tie') return tieBreakWritten(draft, task, result);
  if (task.turn.purpose === 'merge')
    return failure ? mergeFailed(draft, task, failure) : moveTask(draft, task, 'in_progress', 'check');
  if (task.turn.purpose !== 'work' && task.turn.purpose !== 'fix_test') return consulted(draft, task, result);
  Object.assign(task.attempt, { setAside: null, blocker: result.blocker });
  worked(draft, task, job, result);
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

function worked(draft: Draft, task: Task, job: Job, { failure, blocker, work, advice }: TurnResult): void {
  const crashed = failure && brokeOff(failure);
  if (task.isAdvice && failure) return endTask(draft, task, 'skipped', failure.summary);
  if (advice !== undefined) return completeAdvice(draft, task, advice);
  if (!crashed) task.notes.next = '';
  if (blocker && !crashed && !task.isAdvice) return holdTask(draft, task, { kind: 'blocked' });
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
  task.attempt.checked = undefined;
  // Other work is checked as it lands, unless a review comes first: none is spent on work that fails its checks.
  const isCheckedFirst = rowOf(task).isCheckedAlone || (!makesPlan(task) && isReviewed(draft, task));
  // An entry meets the guards with its checks.
  if (isCheckedFirst && (!hasNoChecks || task.entry)) moveTask(draft, task, 'in_progress', 'check');
  else reviewOrLand(draft, task);
}

function checked(draft: Draft, task: Task, result: JobResults['check']): void {
  const { failure, exam, passed, checked, flaky, proof, isRefactoring } = result;
  Object.assign(task.attempt, { passed, checked });
  Object.assign(task.exam, { proof, isRefactoring });
  noteFlaky(task, flaky);
  noteExam(task, exam);
  if (task.turn.purpose === 'merge')
    return failure ? mergeFailed(draft, task, failure) : moveTask(draft, task, 'in_progress', 'land');
  const found = takeReview(task);
  if (failure?.kind === 'exam') return examChanged(draft, task, failure);
  if (failure) return recover(draft, task, failure, 'work');
  if (found) foundIn(draft, task, found);
  else reviewOrLand(draft, task);
}

/** Where the plan is the user's, so is the approval of whatever the planner adds to it. */
const isReviewed = ({ run, course }: Draft, task: Task) =>
  run.settings.review && hasJudge(run, task, 'review') && (course.ownsPlan || !makesPlan(task));

function reviewOrLand(draft: Draft, task: Task): void {
  task.counters.strikes.work = 0;
  if (isReviewed(draft, task)) queueTurn(draft, task, { purpose: 'review' });
  else moveTask(draft, task, 'in_progress', 'land');
}

function landed(draft: Draft, task: Task, landing: JobResults['land']): void {
  const { run } = draft;
  noteFlaky(task, landing.flaky);
  if (landing.failure?.kind === 'no_change' && task.mayBeEmpty === 'check')
    return endTask(draft, task, 'skipped', landing.failure.summary);
  if (landing.failure && landing.isWarning) return warn(draft, task, landing.failure);
  if (landing.failure?.kind === 'conflict') return conflicted(draft, task, landing.failure);
  if (landing.failure?.kind === 'exam') return examChanged(draft, task, landing.failure);
  if (landing.failure) {
    noteExam(task, landing.exam);
    return recover(draft, task, landing.failure, 'land');
  }
  takeFacts(run, landing.project ?? run.project);
  // The folder has only what was applied before this.
  run.applied = null;

  complete(draft, task, landing);
  for (const rider of landing.riders ?? []) complete(draft, taskOf(run, rider.key), rider);
}

function complete(draft: Draft, task: Task, { commit, testDiff, hasTests, changed }: Landed): void {
  task.changed = changed;
  Object.assign(task.exam, { diff: testDiff || undefined, hasTests });
  completeTask(draft, task, commit);
  const whole = draft.run.tasks.find(({ key }) => key === task.part?.of);
  if (whole) whole.steps = task.steps;
}
