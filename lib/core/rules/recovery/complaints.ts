import { isSame } from '../../messages/index.ts';
import type { TurnResult } from '../jobs.ts';
import type { Draft } from '../kind-rules.ts';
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
  if (!isNew || earlier.length >= draft.run.settings.limits.corrections) {
    Object.assign(task.turn, { complaints: undefined, guest: undefined });
    return false;
  }
  task.turn.complaints = [...earlier, complaint];
  draft.events.push({ type: 'complaint', task: task.key, role: roleOf(task), text: complaint.text });
  queueTurn(draft, task, {});
  return true;
}
