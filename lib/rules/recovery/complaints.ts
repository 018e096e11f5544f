import { english, isSame } from '../../messages/index.ts';
import { paragraphs } from '../../messages/message.ts';
import type { Draft } from '../draft.ts';
import type { TurnResult } from '../jobs.ts';
import { correctionLimit } from '../settings.ts';
import type { Failure } from '../state/attempt.ts';
import type { Task } from '../state/task.ts';
import { roleOf } from '../task.ts';
import { queueTurn } from '../tasks.ts';

/**
 * Output that Zeus can't read goes back to the same conversation, within the same attempt. Returns whether it has:
 * not after the limit, nor with a complaint that the agent has already left unmended.
 */
export function complain(draft: Draft, task: Task, { complaint }: TurnResult): boolean {
  const earlier = task.turn.complaints ?? [];
  const isNew = complaint && !earlier.some(({ text }) => isSame(text, complaint.text));
  if (!isNew || earlier.length >= correctionLimit(draft.run.settings)) {
    Object.assign(task.turn, { complaints: undefined, guest: undefined });
    return false;
  }
  task.turn.complaints = [...earlier, complaint];
  draft.events.push({ type: 'complaint', task: task.key, role: roleOf(task), text: complaint.text });
  queueTurn(draft, task, {});
  return true;
}

/** Work that may land as it is gets one more turn first, within the same attempt. */
export function warn(draft: Draft, task: Task, { summary, detail }: Failure): void {
  task.exam.isWarned = true;
  task.notes.next = english(paragraphs(summary, detail));
  queueTurn(draft, task, { purpose: 'work', cue: 'continue' });
  draft.events.push({ type: 'complaint', task: task.key, role: roleOf(task), text: summary });
}
