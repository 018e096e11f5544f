// The package's `continuation` export: the pure functions that decide what follows when an agent stops.

import { inWords } from '../../messages/index.ts';
import * as backoff from './backoff.ts';
import type { Action as Decided } from './constants.ts';
import * as polling from './polling.ts';
import * as selfDriving from './self-driving.ts';

export { calculateBackoffDelay } from './backoff.ts';
export * from './constants.ts';
export { parseFailureReason } from './failure-reason.ts';
export { checkZombie, type PolledTask } from './polling.ts';
export {
  type ActiveTask,
  NO_PROGRESS,
  type SelfDrivingProgress,
  type Step,
  updateSelfDrivingProgress,
} from './self-driving.ts';

export type Action = Decided<string>;

/** Programs get an action's reason in English. */
const published =
  <Given extends unknown[]>(decide: (...given: Given) => Decided) =>
  (...given: Given): Action =>
    inWords(decide(...given), 'en');

export const decideBackoffAction = published(backoff.decideBackoffAction);
export const decidePollingAction = published(polling.decidePollingAction);
export const decideZombieAction = published(polling.decideZombieAction);
export const decideSelfDrivingAction = published(selfDriving.decideSelfDrivingAction);
export const decideStepContinuationAction = published(selfDriving.decideStepContinuationAction);
