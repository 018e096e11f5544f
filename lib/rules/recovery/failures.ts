import type { Draft } from '../draft.ts';
import { type Failure, type Gate, openSteps, type Task } from '../task.ts';
import { addTask, endTask, queueAttempt, queueTurn, startAfresh } from '../tasks.ts';
import { askAboutFailure, askAboutLoop } from './questions.ts';
import { signatureOf } from './signature.ts';

export function recordFailure(draft: Draft, task: Task, failure: Failure): void {
  task.failures.push(failure);
  // A ruling lets the tester correct a test. It does not let the implementer, whose turn is next.
  if (task.ruling?.of === null && task.role !== 'tester') task.ruling = undefined;
  const { summary, detail } = failure;
  draft.events.push({ type: 'attempt.failed', task: task.key, attempt: task.attempts, summary, detail });
  Object.assign(task, { purpose: 'work', cue: 'new' });
}

/** How often the task's latest failure has happened, since a person last looked at a loop. */
export function timesRepeated({ failures, counters }: Task): number {
  const signatures = failures.slice(counters.loopFrom).map(signatureOf);
  return signatures.filter((signature) => signature === signatures.at(-1)).length;
}

/** Decides what follows a failure: the recovery for its kind, or a question once it has happened too often. */
export function recover(draft: Draft, task: Task, failure: Failure, gate: Gate): void {
  const { judges, settings } = draft.run;
  const { limits } = settings;
  recordFailure(draft, task, failure);
  const mayFindNothing = task.role === 'healer' || task.role === 'designer' || task.scenarios !== undefined;
  if (mayFindNothing && failure.kind === 'no_change') return endTask(draft, task, 'failed', failure.summary);
  if (failure.kind === 'conflict') startAfresh(draft, task, 'conflict');

  const { strikes } = task.counters;
  strikes[gate] += 1;
  // Revisions of a plan have their own allowance, and don't use up the planner's retry.
  const inARow = task.role === 'planner' ? strikes[gate] : strikes.work + strikes.review + strikes.land;
  const repeats = timesRepeated(task);
  const hasArchitect = judges.includes('architect');
  if (repeats >= limits.sameFailures) return askAboutLoop(draft, task, failure, repeats);
  // C: the implementer and the reviewer disagree.
  if (failure.kind === 'finding' && repeats > 1 && hasArchitect)
    return queueTurn(draft, task, { purpose: 'judge_finding' });
  if (inARow > (failure.kind === 'revision' ? limits.planRevisions : limits.retries)) {
    return askAboutFailure(draft, task, 'task_failed', failure);
  }
  // B: it may be the test that is wrong.
  if (failure.kind === 'test' && task.role === 'implementer' && hasArchitect)
    return queueTurn(draft, task, { purpose: 'judge_test' });
  if (failure.kind === 'crash' || failure.kind === 'timeout' || failure.kind === 'no_change')
    return retrySmaller(draft, task);
  // A, C, D, and F's last step: the failure goes back to the agent that did the work.
  queueAttempt(draft, task);
}

/** Recovery E: a fresh conversation with less in it. Of several open steps, the first half becomes a task of its own. */
function retrySmaller(draft: Draft, task: Task): void {
  task.session = null;
  queueTurn(draft, task, { cue: 'trimmed', beginsAttempt: true });
  const open = openSteps(task);
  const last = open[Math.ceil(open.length / 2) - 1];
  const key = `${task.key}.1`;
  if (!last || open.length < 2 || task.part || draft.run.tasks.some((other) => other.key === key)) return;
  const { role, files, dependsOn, specialty, tier, steps, layer, agent, note, hasWork, diff, counters } = task;
  addTask(draft, {
    ...{ role, files, dependsOn, specialty, tier, steps, layer, agent, note, hasWork, diff },
    key,
    title: `${task.title} (1/2)`,
    part: { of: task.key, steps: steps.indexOf(last) + 1 },
    cue: 'trimmed',
    failures: task.failures.slice(-1),
    counters: { ...counters, turns: 0, loopFrom: 0 },
  });
  Object.assign(task, { dependsOn: [...dependsOn, key], mayBeEmpty: 'split', hasWork: false });
  counters.strikes.work = 0;
}

/** Recovery F: the architect merges, as long as the task has merges left. After that it runs again on the new tip. */
export function conflicted(draft: Draft, task: Task, failure: Failure): void {
  const { judges, settings } = draft.run;
  if (!judges.includes('architect') || task.counters.merges >= settings.limits.merges)
    return recover(draft, task, failure, 'land');
  task.counters.merges += 1;
  draft.events.push({
    type: 'attempt.failed',
    task: task.key,
    attempt: task.attempts,
    summary: failure.summary,
    detail: '',
  });
  queueTurn(draft, task, { purpose: 'merge' });
}

export function mergeFailed(draft: Draft, task: Task, { summary, detail }: Failure): void {
  const failure = {
    summary: `The work conflicts with what has landed since, and the architect's merge failed. ${summary}`,
    detail,
  };
  recover(draft, task, { kind: 'conflict', ...failure }, 'land');
}
