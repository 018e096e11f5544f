import { PURPOSES, type Purpose, type Role, rowOf } from './roles.ts';
import type { Run } from './state/run.ts';
import type { Phase } from './state/statuses.ts';
import type { Task } from './state/task.ts';
import { variantOf } from './variants.ts';

/** A task that the user asked for, as against planning, healing and the entries of a contest. */
export const isPlanned = (task: Task) => rowOf(task).isAskedFor && variantOf(task).delivers !== 'entry';

/** Whether the run has an agent that can judge, for a turn of this purpose. */
export const hasJudge = ({ agents: { judges } }: Run, task: { role: Role }, purpose: Purpose) =>
  judges.includes(PURPOSES[purpose].by(task.role));

export const phaseStatusOf = ({ phases }: Run, phase: Phase) => phases[phase]?.status ?? 'pending';

export const plannedTasks = (run: Pick<Run, 'tasks'>) =>
  run.tasks.filter((task) => isPlanned(task) && !task.superseded);

export function taskOf(run: Pick<Run, 'tasks'>, key: string): Task {
  const task = findTask(run, key);
  if (!task) throw new Error(`The run has no task ${key}.`);
  return task;
}

/** Names the runs that share a pull request. */
export const lineOf = ({ id, line }: Pick<Run, 'id' | 'line'>) => line ?? id;

/** The ids of the runs whose work its branch has, with its own last. */
export const runsOnBranchOf = ({ id, carries = [] }: Run) => [...carries, id];

/** A key is the user's word, and may be one such as "constructor". */
export const landingIn = (landed: Run['landedBefore'], key: string) =>
  Object.hasOwn(landed, key) ? landed[key] : undefined;

export const findTask = ({ tasks }: Pick<Run, 'tasks'>, key: string) => tasks.find((task) => task.key === key);
