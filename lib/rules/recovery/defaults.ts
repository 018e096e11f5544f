// What Zeus does about a failing task when nobody is asked.
import type { Draft } from '../draft.ts';
import { makesPlan } from '../roles.ts';
import { attemptLimit } from '../settings.ts';
import type { Decision } from '../state/decision.ts';
import type { Run } from '../state/run.ts';
import type { Task } from '../state/task.ts';
import { hasEnded } from '../statuses.ts';
import { attemptsOf } from '../task.ts';
import { mayLandAsItIs, mayReplan } from './inquiry.ts';

type Fallback = NonNullable<Decision['fallback']>;

const UNDO = 'Its work is kept on a ref. Retry the task while the run is open, or start a new run in the folder.';
export const bySkipping = (reason: string): Fallback => ({ option: 'skip', reason, undo: UNDO });

export const GIVING_UP = bySkipping('More tries would likely fail the same way, and the other tasks can go on.');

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
    const reason = 'The work passes its checks, and none of the findings is critical.';
    return { option: 'land', reason, undo: 'It is a commit of its own: revert it with git.' };
  }
  const isNeeded = run.tasks.some((other) => !hasEnded(other) && other.dependsOn.includes(task.key));
  const wasTried = run.decisions.some((asked) => asked.task === task.key && asked.answer?.option === 'autopilot');
  if (!isNeeded || wasTried || !mayReplan(draft, task)) return GIVING_UP;
  const reason = 'The same approach keeps failing, and other tasks depend on this one.';
  return { option: 'autopilot', reason, undo: 'Revert the commit "Revise the plan".' };
}

export function afterFailures(draft: Draft, task: Task): Fallback {
  if (!isProgressing(draft.run, task)) return lastResort(draft, task);
  const reason = 'The work is still changing, and the failure has not come three times.';
  return { option: 'retry', reason, undo: 'Skip the task while it is at work, or revert its commit with git.' };
}
