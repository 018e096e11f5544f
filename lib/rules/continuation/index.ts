// The package's `continuation` export: the pure functions that decide what follows when an agent stops.
export { calculateBackoffDelay, decideBackoffAction } from './backoff.ts';
export * from './constants.ts';
export { parseFailureReason } from './failure-reason.ts';
export { checkZombie, decidePollingAction, decideZombieAction, type PolledTask } from './polling.ts';
export {
  type ActiveTask,
  decideSelfDrivingAction,
  decideStepContinuationAction,
  NO_PROGRESS,
  type SelfDrivingProgress,
  type Step,
  updateSelfDrivingProgress,
} from './self-driving.ts';
