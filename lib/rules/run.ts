import { rowOf } from './roles.ts';
import type { Run } from './state/run.ts';
import type { Task } from './state/task.ts';

export const PHASES = ['parsing', 'planning', 'implementation', 'testing', 'report'] as const;
export const PHASE_STATUSES = ['pending', 'in_progress', 'completed', 'skipped', 'failed'] as const;
export const RUN_STATUSES = ['queued', 'running', 'waiting', 'paused', 'cancelled', 'finished'] as const;
export const RESULTS = ['SUCCESS', 'PARTIAL', 'FAILED'] as const;
export const VERDICTS = ['PASS', 'CONDITIONAL', 'FAIL', 'SKIPPED'] as const;
export const GRADES = ['FATAL', 'PHASE_SKIP', 'STEP_SKIP', 'RECOVERABLE'] as const;
export const SCENARIO_STATUSES = ['passed', 'failed', 'skipped', 'missing', 'weak'] as const;

export type Phase = (typeof PHASES)[number];
export type PhaseStatus = (typeof PHASE_STATUSES)[number];
export type RunStatus = (typeof RUN_STATUSES)[number];
export type Result = (typeof RESULTS)[number];
export type Verdict = (typeof VERDICTS)[number];
export type Grade = (typeof GRADES)[number];

export const isOver = (run: Pick<Run, 'status'>) => run.status === 'finished' || run.status === 'cancelled';

/** A task that the user asked for, as against the course's own and the entries of a contest. */
export const isPlanned = (task: Task) => rowOf(task).isAskedFor && !task.entry;

export const plannedTasks = (run: Pick<Run, 'tasks'>) =>
  run.tasks.filter((task) => isPlanned(task) && !task.superseded);

export function taskOf(run: Pick<Run, 'tasks'>, key: string): Task {
  const task = run.tasks.find((candidate) => candidate.key === key);
  if (!task) throw new Error(`The run has no task ${key}.`);
  return task;
}

/** Names the runs that share a pull request. */
export const lineOf = ({ id, line }: Pick<Run, 'id' | 'line'>) => line ?? id;
