// An agent that finds the plan wrong says so. The architect rules, and an approved amendment lands with the task.

import type { Judgement, TurnResult } from './jobs.ts';
import type { RunWithRules } from './kind-rules.ts';
import { hasLanded } from './outcome.ts';
import { rowOf } from './roles.ts';
import { hasJudge } from './run.ts';
import type { Run } from './state/run.ts';
import type { Task } from './state/task.ts';

const MOST_PER_TASK = 2;
/** A prompt quotes the latest. The plan's file has them all. */
const MOST_QUOTED = 10;

export const mayAmend = ({ run, rules }: RunWithRules, task: Task) =>
  rules.ownPlan !== undefined &&
  rowOf(task).followsPlan &&
  task.turn.purpose === 'work' &&
  hasJudge(run, task, 'judge_plan') &&
  (task.amendments?.length ?? 0) < MOST_PER_TASK;

export const openAmendment = ({ amendments }: Task) => amendments?.find(({ ruling }) => !ruling);

export function noteAmendment(subject: RunWithRules, task: Task, { amendment: proposed }: TurnResult): void {
  const ruled = task.amendments?.filter(({ ruling }) => ruling) ?? [];
  if (proposed && mayAmend(subject, task) && !ruled.some((one) => one.proposed === proposed))
    task.amendments = [...ruled, { proposed }];
}

/** Without a verdict the plan stands. Returns whether it is amended. */
export function ruleOnAmendment(task: Task, judgement: Judgement | null): boolean {
  const { verdict, notes = '' } = judgement && 'verdict' in judgement ? judgement : {};
  const isApproved = verdict === 'APPROVED';
  Object.assign(openAmendment(task) ?? {}, { ruling: { isApproved, notes } });
  const upshot = isApproved
    ? 'The architect has approved your amendment to the plan. Finish your task by it.'
    : 'The architect has not approved your amendment. Make your work follow the plan as it is written.';
  task.notes.next = `${upshot}\n\n${notes}`.trim();
  return isApproved;
}

/** In the words that others get. The architect's notes come last, since they may correct it. */
export const approvedAmendments = ({ amendments = [] }: Task) =>
  amendments.flatMap(({ proposed, ruling }) =>
    ruling?.isApproved ? [proposed, ruling.notes && `The architect: ${ruling.notes}`].filter(Boolean).join('\n\n') : [],
  );

/** Those of landed work, and the task's own. */
export const amendmentsFor = ({ tasks }: Run, { key }: Task) =>
  tasks.flatMap((task) => (hasLanded(task) || task.key === key ? approvedAmendments(task) : [])).slice(-MOST_QUOTED);
