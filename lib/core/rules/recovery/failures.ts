import { say } from '../../messages/index.ts';
import { endAttempt } from '../attempts.ts';
import type { Draft } from '../kind-rules.ts';
import { makesPlan, rowOf } from '../roles.ts';
import { hasJudge } from '../run.ts';
import type { Failure } from '../state/attempt.ts';
import type { Gate, Task } from '../state/task.ts';
import { endTask, queueTurn, startAfresh } from '../tasks.ts';
import { variantOf } from '../variants.ts';
import { hasAttemptsLeft } from './defaults.ts';
import { askAboutFailure, askAboutLoop } from './questions.ts';
import { sendBack } from './send-back.ts';
import { timesRepeated } from './signature.ts';

export function recordFailure(draft: Draft, task: Task, failure: Failure): void {
  task.failures.push({ ...failure, isOfNewWork: task.attempt.isChanged });
  // A ruling lets the tester correct a test. It does not let the implementer, whose turn is next.
  if (task.testGuard.ruling?.of === null && rowOf(task).changes !== 'specs') task.testGuard.ruling = undefined;

  const { summary, detail } = failure;
  draft.events.push({ type: 'attempt.failed', task: task.key, attempt: task.attempt.number, summary, detail });
  endAttempt(draft, task, { outcome: 'failed', cause: summary });
  task.attempt.isChanged = false;
  Object.assign(task.turn, { purpose: 'work', cue: 'new' });
}

/** Decides what follows a failure: the recovery for its kind, or a question once it has happened too often. */
export function recover(draft: Draft, task: Task, failure: Failure, gate: Gate): void {
  const { limits } = draft.run.settings;
  recordFailure(draft, task, failure);
  const { afterFailure, afterNoChange, afterConflict } = variantOf(task);
  const mayFindNothing = rowOf(task).onNoChange === 'end' || afterNoChange === 'fail';
  if (afterFailure === 'fail' || (mayFindNothing && failure.kind === 'no_change'))
    return endTask(draft, task, 'failed', failure.summary);
  if (failure.kind === 'conflict' && afterConflict === 'start_afresh') startAfresh(draft, task, 'conflict');

  const { strikes } = task.counters;
  strikes[gate] += 1;
  // Revisions of a plan have their own allowance, and don't use up the planner's retry.
  const inARow = makesPlan(task) ? strikes[gate] : strikes.work + strikes.review + strikes.land;
  const repeats = timesRepeated(task);
  if (repeats >= limits.sameFailures) return askAboutLoop(draft, task, failure, repeats);
  const allowed = failure.kind === 'revision' ? limits.planRevisions : limits.retries;
  if (inARow > allowed || !hasAttemptsLeft(draft.run, task))
    return askAboutFailure(draft, task, 'task_failed', failure);
  sendBack(draft, task);
}

/** Recovery F: the architect merges, as long as the task has merges left. After that it runs again on the new tip. */
export function conflicted(draft: Draft, task: Task, failure: Failure): void {
  const { run } = draft;
  if (!hasJudge(run, task, 'merge') || task.counters.merges >= run.settings.limits.merges)
    return recover(draft, task, failure, 'land');
  task.counters.merges += 1;
  draft.events.push({
    type: 'attempt.failed',
    task: task.key,
    attempt: task.attempt.number,
    summary: failure.summary,
    detail: '',
  });
  queueTurn(draft, task, { purpose: 'merge' });
}

export function mergeFailed(draft: Draft, task: Task, { summary, detail }: Failure): void {
  const failure = {
    summary: say.task.mergeFailed({ cause: summary }),
    detail,
  };
  recover(draft, task, { kind: 'conflict', ...failure }, 'land');
}
