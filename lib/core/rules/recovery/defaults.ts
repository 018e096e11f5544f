// What Zeus does about a failing task when nobody is asked.

import { say } from '../../messages/index.ts';
import type { Message } from '../../messages/message.ts';
import type { Draft } from '../kind-rules.ts';
import { makesPlan } from '../roles.ts';
import { attemptLimit } from '../settings.ts';
import type { Decision } from '../state/decision.ts';
import type { Run } from '../state/run.ts';
import { hasEnded } from '../state/statuses.ts';
import type { Task } from '../state/task.ts';
import { attemptsOf } from '../task.ts';
import { mayLandAsItIs, mayReplan } from './inquiry.ts';

type Fallback = NonNullable<Decision['fallback']>;

const UNDO = say.task.undoSkip;
export const bySkipping = (reason: Message): Fallback => ({ option: 'skip', reason, undo: UNDO });

export const GIVING_UP = bySkipping(say.task.whyGiveUp);

export const hasAttemptsLeft = ({ settings }: Run, task: Task) => attemptsOf(task) < attemptLimit(settings);

/** A planner has one retry for a plan that can't be used. Only its revisions go on while they lead somewhere. */
function isProgressing(run: Run, task: Task): boolean {
  const [last, before] = task.failures.toReversed();
  // One crash says nothing of whether the agent has run out of ideas.
  const isChanging = last?.isOfNewWork || (last?.kind === 'crash' && before?.isOfNewWork);
  const mayGoOn = !makesPlan(task) || last?.kind === 'revision';
  return mayGoOn && Boolean(isChanging) && hasAttemptsLeft(run, task);
}

/** For a task that more attempts won't help. A new plan is worth its cost where other work would be lost too. */
export function lastResort(draft: Draft, task: Task): Fallback {
  const { run } = draft;
  if (mayLandAsItIs(task)) {
    const reason = say.task.whyLand;
    return { option: 'land', reason, undo: say.task.undoLand };
  }
  const isNeeded = run.tasks.some((other) => !hasEnded(other) && other.dependsOn.includes(task.key));
  const wasTried = run.decisions.some((asked) => asked.task === task.key && asked.answer?.option === 'autopilot');
  if (!isNeeded || wasTried || !mayReplan(draft, task)) return GIVING_UP;
  const reason = say.task.whyAutopilot;
  return { option: 'autopilot', reason, undo: say.task.undoAutopilot };
}

export function afterFailures(draft: Draft, task: Task): Fallback {
  if (!isProgressing(draft.run, task)) return lastResort(draft, task);
  const reason = say.task.whyRetry;
  return { option: 'retry', reason, undo: say.task.undoRetry };
}
