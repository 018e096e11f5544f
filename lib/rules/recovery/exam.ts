// Recovery B's other half: work that passes its checks, but has changed them or their tests on the way.
import type { Draft } from '../draft.ts';
import type { Exam, Failure, Task } from '../task.ts';
import { moveTask, queueTurn } from '../tasks.ts';
import { recover } from './failures.ts';

export function noteExam(task: Task, exam: Exam | undefined): void {
  if (exam) task.exams = [...(task.exams ?? []), exam];
}

/** The architect looks at each such change once. */
export function examChanged(draft: Draft, task: Task, failure: Failure): void {
  const wasRefused = task.failures.some(({ kind, gist }) => kind === 'exam' && gist === failure.gist);
  if (wasRefused || !draft.run.judges.includes('architect')) return recover(draft, task, failure, 'land');
  task.disputed = failure;
  queueTurn(draft, task, { purpose: 'judge_change' });
}

export function changeJudged(draft: Draft, task: Task, isAllowed: boolean, notes: string): void {
  const { disputed } = task;
  if (!disputed) throw new Error(`Task ${task.key} has no change to be judged.`);
  task.disputed = undefined;
  if (!isAllowed) return recover(draft, task, disputed, 'land');
  Object.assign(task, { ruling: { notes, of: disputed.gist }, note: '' });
  moveTask(draft, task, 'in_progress', 'land');
}
