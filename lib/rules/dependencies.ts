import { type Run, taskOf } from './run.ts';
import { hasEnded } from './statuses.ts';
import type { Task } from './task.ts';

/** Whether a task's dependencies have landed and, where the run goes layer by layer, the layers before it have ended. */
export const isDue = (run: Run, task: Task) =>
  task.dependsOn.every((key) => taskOf(run, key).status === 'completed') &&
  !(
    run.settings.layers &&
    task.attempts === 0 &&
    run.tasks.some((other) => other.layer < task.layer && !hasEnded(other))
  );

export const ORPHANED = 'It depends on';

export function lostDependency(run: Run, task: Task): string | undefined {
  return task.dependsOn.find((key) => hasEnded(taskOf(run, key)) && taskOf(run, key).status !== 'completed');
}
