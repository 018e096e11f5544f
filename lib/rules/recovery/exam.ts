// Recovery B's other half: work that passes its checks, but has changed them or their tests on the way.
import type { Draft } from '../draft.ts';
import { hasJudge } from '../roles.ts';
import type { Failure } from '../state/attempt.ts';
import type { Exam, Task } from '../state/task.ts';
import { moveTask, queueTurn } from '../tasks.ts';
import { recover } from './failures.ts';

const MOST_FLAKY = 50;

export function noteExam(task: Task, exam: Exam | undefined): void {
  if (exam) task.exam.failed = [...(task.exam.failed ?? []), exam];
}

export function noteFlaky({ exam }: Task, flaky: string[] = []): void {
  if (flaky.length > 0) exam.flaky = [...new Set([...(exam.flaky ?? []), ...flaky])].slice(0, MOST_FLAKY);
}

/** The architect looks at each such change once. */
export function examChanged(draft: Draft, task: Task, failure: Failure): void {
  const wasRefused = task.failures.some(({ kind, gist }) => kind === 'exam' && gist === failure.gist);
  if (wasRefused || !hasJudge(draft.run, task, 'judge_change')) return recover(draft, task, failure, 'land');
  task.exam.disputed = failure;
  queueTurn(draft, task, { purpose: 'judge_change' });
}

export function changeJudged(draft: Draft, task: Task, isAllowed: boolean, notes: string): void {
  const {
    exam: { disputed },
  } = task;
  if (!disputed) throw new Error(`Task ${task.key} has no change to be judged.`);
  task.exam.disputed = undefined;
  if (!isAllowed) return recover(draft, task, disputed, 'land');
  task.exam.ruling = { notes, of: disputed.gist ?? '' };
  task.notes.next = '';
  moveTask(draft, task, 'in_progress', 'land');
}
