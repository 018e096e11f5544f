import { say } from '../../messages/index.ts';
import type { Message } from '../../messages/message.ts';
import { type Action, DEFAULT_POLICY, SELF_DRIVING_GRACE_MS } from './constants.ts';

export interface Step {
  text: string;
  done: boolean;
}

export interface SelfDrivingProgress {
  turnsInARow: number;
  turnsOnStep: number;
  turnsWithoutProgress: number;
  /** The first open step after the last turn. */
  step: string | null;
  /** The most steps that were ever done, so that unticking and ticking again is no progress. */
  stepsDone: number;
  lastTurnEndedAt: number | null;
  /** When self-driving last continued the task. */
  firedAt: number | null;
}

export const NO_PROGRESS: SelfDrivingProgress = Object.freeze({
  turnsInARow: 0,
  turnsOnStep: 0,
  turnsWithoutProgress: 0,
  step: null,
  stepsDone: 0,
  lastTurnEndedAt: null,
  firedAt: null,
});

/** The task that an agent is working on. */
export interface ActiveTask {
  steps: Step[];
  /** Whether its agent is in a turn. */
  busy: boolean;
}

export const skip = (reason: Message): Action => ({ type: 'SKIP', reason });

/** Counts a turn that ended at `nowMs`. A turn that finishes a step is not a stall on the next one. */
export function updateSelfDrivingProgress(
  progress: SelfDrivingProgress,
  turn: { steps: Step[]; startedAt: number },
  nowMs: number,
  policy = DEFAULT_POLICY,
): SelfDrivingProgress {
  const rested = progress.lastTurnEndedAt !== null && turn.startedAt - progress.lastTurnEndedAt >= policy.cooldownMs;
  const before = rested ? NO_PROGRESS : progress;
  const done = turn.steps.filter((step) => step.done).length;
  const step = turn.steps.find((candidate) => !candidate.done)?.text ?? null;
  const advanced = done > progress.stepsDone;
  return {
    turnsInARow: before.turnsInARow + 1,
    turnsOnStep: advanced ? 0 : step === before.step ? before.turnsOnStep + 1 : 1,
    turnsWithoutProgress: advanced ? 0 : before.turnsWithoutProgress + 1,
    step,
    stepsDone: Math.max(done, progress.stepsDone),
    lastTurnEndedAt: nowMs,
    firedAt: progress.firedAt,
  };
}

/** What follows the end of a turn. */
export function decideSelfDrivingAction(
  task: ActiveTask | null,
  progress: SelfDrivingProgress,
  policy = DEFAULT_POLICY,
): Action {
  if (!task) return skip(say.task.noneActive);
  if (task.steps.length === 0) return skip(say.task.noSteps);
  const left = task.steps.filter((step) => !step.done).length;
  if (left === 0) return skip(say.task.allStepsDone);
  if (task.busy) return skip(say.task.agentBusy);
  if (progress.turnsInARow >= policy.selfDrives) return skip(say.task.turnsInARow({ count: progress.turnsInARow }));
  if (progress.turnsOnStep >= policy.stallsOnStep) {
    return {
      type: 'ESCALATE',
      reason: say.task.stalledOnStep({ count: progress.turnsOnStep, step: progress.step ?? '' }),
    };
  }
  if (progress.turnsWithoutProgress >= policy.turnsWithoutProgress) {
    return { type: 'ESCALATE', reason: say.task.noStepFinished({ count: progress.turnsWithoutProgress }) };
  }
  return { type: 'CONTINUE', reason: say.task.stepsLeft({ left }) };
}

/** What follows a completed step. */
export function decideStepContinuationAction(
  task: ActiveTask | null,
  { firedAt }: Pick<SelfDrivingProgress, 'firedAt'>,
  nowMs: number,
): Action {
  if (firedAt !== null && nowMs - firedAt < SELF_DRIVING_GRACE_MS) return skip(say.task.justSelfDriven);
  if (!task) return skip(say.task.noneActive);
  if (task.steps.every((step) => step.done)) return skip(say.task.allStepsDone);
  if (task.busy) return skip(say.task.agentBusy);
  return { type: 'CONTINUE', reason: say.task.stepCompleted };
}
