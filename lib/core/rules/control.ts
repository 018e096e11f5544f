import { isSame, say, word } from '../messages/index.ts';
import type { Message } from '../messages/message.ts';
import { withdrawDecisions } from './decisions.ts';
import { addJob, Refusal, recordError, setRunStatus, stopJob } from './draft.ts';
import type { Draft } from './kind-rules.ts';
import { hasEnded, isOver } from './state/statuses.ts';
import { endTask } from './tasks.ts';

export function refuseIfOver({ run }: Draft): void {
  if (isOver(run)) throw new Refusal(say.run.alreadyOver({ status: word(run.status) }));
}

export function pause(draft: Draft): void {
  refuseIfOver(draft);
  for (const job of draft.run.jobs) {
    if (job.status === 'queued') job.status = 'held';
    if (job.status === 'running') job.status = 'stopping';
  }
  setRunStatus(draft, 'paused');
}

/** Stops at once over something that a retry can't mend, such as a full disk. The run can be resumed. */
export function halt(draft: Draft, cause: Message): void {
  if (!isSame(draft.run.halt, cause)) recordError(draft, 'FATAL', cause);
  draft.run.halt = cause;
  pause(draft);
}

export function resume(draft: Draft): void {
  refuseIfOver(draft);
  if (draft.run.status !== 'paused') return;
  draft.run.halt = null;
  for (const job of draft.run.jobs) if (job.status === 'held') job.status = 'queued';
  setRunStatus(draft, 'running');
}

/** The user has said where the run's folder is now. */
export function moved(draft: Draft, dir: string): void {
  draft.run.dir = dir;
  draft.events.push({ type: 'moved', dir });
  if (draft.run.halt && !isOver(draft.run)) resume(draft);
}

export function cancel(draft: Draft): void {
  refuseIfOver(draft);
  withdrawDecisions(draft);
  for (const job of draft.run.jobs) stopJob(draft, job);
  draft.run.finishedAt = draft.now;
  setRunStatus(draft, 'cancelled');
}

/** A cancelled run waits for its jobs, since one may still land, and then cleans up. */
export function windDown(draft: Draft): void {
  if (draft.run.closed || draft.run.jobs.length > 0) return;
  for (const task of draft.run.tasks) if (!hasEnded(task)) endTask(draft, task, 'cancelled', say.run.cancelled);
  addJob(draft, 'close');
}

/** Ends the work early, as the user chose in a decision. Unlike a cancel, it leads on to the report. */
export function stopEarly(draft: Draft, reason: Message = say.run.stopped): void {
  draft.run.stopped = reason;
  withdrawDecisions(draft);
  for (const task of draft.run.tasks) if (!hasEnded(task)) endTask(draft, task, 'cancelled', reason);
}
