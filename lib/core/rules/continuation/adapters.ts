// The three things that can lead to an action. Each asks a pure function, and hands its answer to the executor.

import { sentences } from '../../messages/message.ts';
import { isBusy } from '../draft.ts';
import type { Draft } from '../kind-rules.ts';
import type { Task } from '../state/task.ts';
import { openSteps, ownSteps } from '../task.ts';
import { holdTask } from '../tasks.ts';
import { decideBackoffAction } from './backoff.ts';
import type { BackoffReason } from './constants.ts';
import { execute } from './executor.ts';
import { decidePollingAction, decideZombieAction } from './polling.ts';
import { decideSelfDrivingAction, decideStepContinuationAction, updateSelfDrivingProgress } from './self-driving.ts';

const QUOTED_ERROR = 300;

const active = ({ run }: Draft, task: Task) => ({ steps: ownSteps(task), busy: isBusy(run, task) });

export const LifecycleEndAdapter = {
  /** A turn ended well. Returns whether steps remain, in which case the task is continued now or rests until later. */
  turnEnded(draft: Draft, task: Task, startedAt: number): boolean {
    const { now, run } = draft;
    const { counters } = task;
    const doneBefore = counters.progress.stepsDone;
    counters.progress = updateSelfDrivingProgress(
      counters.progress,
      { steps: ownSteps(task), startedAt },
      now,
      run.settings.limits,
    );
    if (openSteps(task).length === 0) return false;
    const action = decideSelfDrivingAction(active(draft, task), counters.progress, run.settings.limits);
    if (action.type === 'SKIP') holdTask(draft, task, { kind: 'idle' });
    else counters.progress.firedAt = now;
    execute(draft, task, action);
    if (counters.progress.stepsDone > doneBefore) StepCompletedAdapter.stepCompleted(draft, task);
    return true;
  },

  providerFailed(
    draft: Draft,
    task: Task,
    failure: { reason: BackoffReason; suggestedBackoffMs?: number; message: string },
  ): void {
    const { tries } = task.counters;
    const tryNumber = (tries[failure.reason] ?? 0) + 1;
    tries[failure.reason] = tryNumber;
    const action = decideBackoffAction(failure, tryNumber, draft.run.settings.limits);
    execute(
      draft,
      task,
      { ...action, reason: sentences(action.reason, failure.message.slice(-QUOTED_ERROR)) },
      failure.reason,
    );
  },

  leaseLost(draft: Draft, task: Task): void {
    execute(draft, task, decideZombieAction(task.counters, draft.run.settings.limits));
  },
};

export const StepCompletedAdapter = {
  stepCompleted(draft: Draft, task: Task): void {
    execute(draft, task, decideStepContinuationAction(active(draft, task), task.counters.progress, draft.now));
  },
};

/** Tasks that wait for a slot, a provider, a person or the planner have something that will wake them. These don't. */
export const needsPolling = ({ wait }: Task) => wait?.kind === 'idle' || wait?.kind === 'blocked';

export const PollingAdapter = {
  sweep(draft: Draft): void {
    const { run, now } = draft;
    for (const task of run.tasks.filter(needsPolling)) {
      const status = task.wait?.kind === 'blocked' ? 'blocked' : 'in_progress';
      const seen = { ...task.counters, status, busy: isBusy(run, task), backoffUntil: null } as const;
      execute(draft, task, decidePollingAction(seen, now, run.settings.limits));
    }
  },
};
