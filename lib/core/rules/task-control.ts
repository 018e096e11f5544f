import { say, wordIfKnown } from '../messages/index.ts';
import { refuseIfOver } from './control.ts';
import { answer, openDecisions, withdrawDecisions } from './decisions.ts';
import { lostDependency } from './dependencies.ts';
import { isBusy, Refusal } from './draft.ts';
import type { Draft } from './kind-rules.ts';
import { liftPauseFor } from './providers.ts';
import { rowOf } from './roles.ts';
import { isPlanned } from './run.ts';
import { hasEnded } from './state/statuses.ts';
import type { Task } from './state/task.ts';
import { endTask, queueTurn, reopenTask } from './tasks.ts';
import { givesVerdict } from './variants.ts';

export function namedTask(draft: Draft, key: string): Task {
  refuseIfOver(draft);
  const task = draft.run.tasks.find((candidate) => candidate.key === key && !candidate.superseded);
  if (!task) throw new Refusal(say.task.unknown({ task: key }), 'invalid');
  return task;
}

/** Whether the run is still among the tasks of its plan. */
export const mayReopen = ({ run, rules }: Draft, task: Task) =>
  rowOf(task).followsPlan &&
  isPlanned(task) &&
  !givesVerdict(task) &&
  run.phase === 'implementation' &&
  (rules.mayRetry?.(run) ?? true) &&
  !run.stopped;

/** Gives the tasks that were skipped for want of this one their chance again. */
export function reopenDependants(draft: Draft, task: Task): void {
  for (const other of draft.run.tasks) {
    if (other.outcome?.type !== 'orphaned' || !other.dependsOn.includes(task.key)) continue;
    reopenTask(draft, other);
    reopenDependants(draft, other);
  }
}

export function retryTask(draft: Draft, key: string, name?: string): void {
  const { run } = draft;
  const task = namedTask(draft, key);
  const asked = openDecisions(run).find((decision) => decision.task === key);
  if (asked) {
    const option = asked.options.find((candidate) => candidate.key === 'retry' || candidate.key === 'resume');
    if (!option) throw new Refusal(say.task.answerInstead({ task: key, decision: asked.id }));
    return answer(draft, { type: 'answer', decision: asked.id, option: option.key, note: '', name });
  }
  if (task.wait && task.wait.kind !== 'plan' && task.wait.kind !== 'contest') {
    liftPauseFor(draft, task);
    return queueTurn(draft, task, {});
  }
  if (!hasEnded(task) || task.status === 'completed' || isBusy(run, task)) {
    throw new Refusal(say.task.nothingToRetry({ task: key, status: wordIfKnown(task.status.replace('_', ' ')) }));
  }
  if (!mayReopen(draft, task)) {
    throw new Refusal(say.task.movedOn({ task: key }));
  }
  const lost = lostDependency(run, task);
  if (lost) throw new Refusal(say.task.retryDependency({ task: key, dependency: lost }));
  withdrawDecisions(draft, ({ kind }) => kind === 'many_failed');
  reopenTask(draft, task);
  reopenDependants(draft, task);
}

export function skipTask(draft: Draft, key: string): void {
  const task = namedTask(draft, key);
  if (hasEnded(task)) throw new Refusal(say.task.alreadyEnded({ task: key }));
  if (task.stage === 'land' && isBusy(draft.run, task)) throw new Refusal(say.task.isLanding({ task: key }));
  endTask(draft, task, 'skipped', say.task.skippedByUser);
}
