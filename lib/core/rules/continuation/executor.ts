import { say } from '../../messages/index.ts';
import type { Message } from '../../messages/message.ts';
import { isBusy } from '../draft.ts';
import type { Draft } from '../kind-rules.ts';
import { askAboutFailure } from '../recovery/questions.ts';
import { hasJudge } from '../run.ts';
import type { Task } from '../state/task.ts';
import { tierAbove } from '../task.ts';
import { endTask, holdTask, queueTurn } from '../tasks.ts';
import type { Action, BackoffReason } from './constants.ts';

/**
 * Carries out an action. A task's open job is its lock: while there is one, no action touches the task. The run's
 * row lock makes that hold across processes.
 */
export function execute(draft: Draft, task: Task, action: Action, failure?: BackoffReason): void {
  if (action.type === 'SKIP' || isBusy(draft.run, task)) return;
  const { now } = draft;
  const { counters } = task;
  draft.events.push({ type: 'action', task: task.key, action: action.type, reason: action.reason });
  switch (action.type) {
    case 'CONTINUE':
      counters.lastContinuedAt = now;
      return queueTurn(draft, task, { cue: 'continue' });
    case 'ESCALATE':
      return escalate(draft, task, action.reason);
    case 'BACKOFF':
      return backOff(draft, task, failure ?? 'unknown', now + (action.delayMs ?? 0));
    case 'UNBLOCK':
      return unblock(draft, task);
    case 'COMPACT':
      compact(task);
      return queueTurn(draft, task, {});
    case 'BACKLOG_RECOVER':
      counters.reassignments += 1;
      counters.lastActivityAt = now;
      return queueTurn(draft, task, {});
    case 'ABANDON':
      return endTask(draft, task, 'abandoned', action.reason);
    default:
      return action.type satisfies never;
  }
}

/** The next turn begins a new conversation, from a summary. */
function compact({ attempt, turn }: Task): void {
  attempt.session = null;
  Object.assign(turn, { guest: undefined, cue: 'compact' });
}

function escalate(draft: Draft, task: Task, reason: Message): void {
  const { counters } = task;
  Object.assign(counters.progress, { turnsOnStep: 0, turnsWithoutProgress: 0 });
  task.turn.cue = 'stuck';
  if (++counters.escalations > draft.run.settings.limits.escalations) {
    return askAboutFailure(draft, task, 'stuck', {
      summary: say.task.agentStuck({ reason }),
      detail: task.attempt.said,
    });
  }
  task.tier = tierAbove(task.tier);
  queueTurn(draft, task, {});
}

/** A limit or an empty account holds for the whole agent, so the scheduler moves or holds every task that needs it. */
function backOff(draft: Draft, task: Task, reason: BackoffReason, until: number): void {
  const {
    agents: { pauses },
  } = draft.run;
  if (reason === 'context_overflow') compact(task);
  if (!task.turn.agent || (reason !== 'rate_limit' && reason !== 'billing')) {
    return holdTask(draft, task, { kind: 'backoff', reason, until });
  }
  const earlier = pauses[task.turn.agent];
  if (earlier?.reason !== 'auth' && until > (earlier?.until ?? 0)) pauses[task.turn.agent] = { reason, until };
  queueTurn(draft, task, {});
}

function unblock(draft: Draft, task: Task): void {
  const { counters } = task;
  if (counters.unblocks >= draft.run.settings.limits.unblocks || !hasJudge(draft.run, task, 'unblock')) {
    return askAboutFailure(draft, task, 'blocked', {
      summary: say.task.taskBlocked,
      detail: task.attempt.blocker ?? '',
    });
  }
  counters.unblocks += 1;
  queueTurn(draft, task, { purpose: 'unblock' });
}
