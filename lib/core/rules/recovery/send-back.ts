import { sentences } from '../../messages/message.ts';
import type { Draft } from '../kind-rules.ts';
import { rowOf } from '../roles.ts';
import { hasJudge } from '../run.ts';
import type { Task } from '../state/task.ts';
import { openSteps } from '../task.ts';
import { addTask, queueAttempt, queueTurn } from '../tasks.ts';
import { partOf, specAs } from '../variants.ts';

/** Hands a task's last failure to whoever can mend its kind. */
export function sendBack(draft: Draft, task: Task): void {
  const kind = task.failures.at(-1)?.kind;
  // B: it may be the test that is wrong.
  if (kind === 'test' && rowOf(task).onFailedTest === 'doubt' && hasJudge(draft.run, task, 'judge_test'))
    return queueTurn(draft, task, { purpose: 'judge_test' });
  if (kind === 'crash' || kind === 'timeout' || kind === 'no_change') return retrySmaller(draft, task);
  // A, C, D, and F's last step: the failure goes back to the agent that did the work.
  queueAttempt(draft, task);
}

/** Recovery E: a fresh conversation with less in it. Of several open steps, the first half becomes a task of its own. */
function retrySmaller(draft: Draft, task: Task): void {
  task.attempt.session = null;
  queueTurn(draft, task, { cue: 'trimmed', beginsAttempt: true });
  const open = openSteps(task);
  const last = open[Math.ceil(open.length / 2) - 1];
  const key = `${task.key}.1`;
  if (!last || open.length < 2 || partOf(task) || draft.run.tasks.some((other) => other.key === key)) return;
  const { role, files, dependsOn, specialty, tier, steps, layer, agent, counters, notes, attempt } = task;
  addTask(draft, {
    ...{ role, files, dependsOn, specialty, tier, steps, layer, agent },
    key,
    title: sentences(task.title, '(1/2)'),
    spec: { type: 'code', part: { of: task.key, steps: steps.indexOf(last) + 1 } },
    notes: { next: notes.next },
    turn: { cue: 'trimmed' },
    attempt: { hasWork: attempt.hasWork, diff: attempt.diff },
    failures: task.failures.slice(-1),
    counters: { ...counters, turns: 0, loopFrom: 0, attemptsBefore: 0 },
  });
  task.dependsOn = [...dependsOn, key];
  task.spec = { ...specAs(task, 'code'), type: 'code', mayBeEmpty: 'split' };
  task.attempt.hasWork = false;
  counters.strikes.work = 0;
}
