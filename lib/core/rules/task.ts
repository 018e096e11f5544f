import { PURPOSES, type Role, type Tier } from './roles.ts';
import { type AgentName, modelOf, type Settings } from './settings.ts';
import type { Failure } from './state/attempt.ts';
import type { Task } from './state/task.ts';
import { contestantOf, partOf, specAs } from './variants.ts';

/** Whether the attempt ended before its agent had finished. */
export const brokeOff = ({ kind }: Failure) => kind === 'crash' || kind === 'timeout';

/** The key by which its agent knows it. */
export const askedKey = (task: Task) => contestantOf(task)?.of ?? task.key;

export const sectionOf = (task: Task) => partOf(task)?.of ?? askedKey(task);

/** Names the ref with its work. */
export const workOf = (task: Task) => partOf(task)?.of ?? specAs(task, 'verification')?.leavesWorkTo ?? task.key;

export const isInContest = ({ contest }: Task) => contest !== undefined && !contest.isOver;

export const sessionOf = (task: Task) =>
  (task.turn.purpose === 'work' ? task.attempt.session : task.turn.guest) ?? null;

/** Since its last new start. */
export const attemptsOf = ({ counters, attempt: { number: attempts } }: Task) =>
  attempts - (counters.attemptsBefore ?? 0);

export const tierAbove = (tier: Tier): Tier => (tier === 'fast' ? 'standard' : 'deep');

export const ownSteps = (task: Task) => task.steps.slice(0, partOf(task)?.steps);

export const openSteps = (task: Task) => ownSteps(task).filter((step) => !step.done);

/** Who takes the task's next turn. */
export const roleOf = ({ role, turn: { purpose } }: Task): Role => PURPOSES[purpose].by(role);

/** The model that is named for a turn of this role and agent. */
export function modelFor(settings: Settings, task: Task, role: Role, agent: AgentName): string | undefined {
  const own = task.overrides?.model;
  return role === task.role && own?.agent === agent ? own.name : modelOf(settings, role, agent);
}

/** Zeus's own tasks, such as planning, have keys that mean nothing to a user. */
export const isOwnKey = (key: string) => key.startsWith('@');
