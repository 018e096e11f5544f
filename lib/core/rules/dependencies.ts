import { taskOf } from './run.ts';
import type { Run } from './state/run.ts';
import { hasEnded } from './state/statuses.ts';
import type { Task } from './state/task.ts';

/** Whether a task's dependencies have landed and, where the run goes layer by layer, the layers before it have ended. */
export const isDue = (run: Run, task: Task) =>
  task.dependsOn.every((key) => taskOf(run, key).status === 'completed') &&
  !(
    run.settings.layers &&
    task.attempt.number === 0 &&
    run.tasks.some((other) => other.layer < task.layer && !hasEnded(other))
  );

export function lostDependency(run: Run, task: Task): string | undefined {
  return task.dependsOn.find((key) => hasEnded(taskOf(run, key)) && taskOf(run, key).status !== 'completed');
}
