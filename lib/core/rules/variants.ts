// How each variant of a task is treated. The rules look that up here, and don't ask which variant they have.

import type { Purpose, Stage } from './roles.ts';
import { rowOf } from './roles.ts';
import type { Spec } from './state/spec.ts';
import type { Task } from './state/task.ts';

export interface Variant {
  /** The purpose of the task's own turns. Other turns for it are reviews and consultations. */
  purpose: Purpose;
  /** The stage at which a new task begins. */
  stage: Stage;
  /** Where its work goes: to the run's branch, to Zeus as text, or into a contest. A `verdict` is on somebody else's work. */
  delivers: 'commit' | 'text' | 'entry' | 'verdict';
  mayBeEmpty: boolean;
  /** The task may land in a batch, on the batch's checks. */
  mayBeBatched: boolean;
  /** The work is somebody's change, and not only a merge or the passing of a check. */
  needsProof: boolean;
  /** `rank`: findings only rank the work among its rivals, and are acted on if it wins. */
  afterReview: 'recover' | 'rank';
  /** `fail` and `skip` end the task with no retry and no question. */
  afterFailure: 'recover' | 'fail' | 'skip';
  /** What follows if the agent changes nothing, or a check finds nothing to run. */
  afterNoChange: 'recover' | 'fail' | 'skip';
  afterConflict: 'start_afresh' | 'keep_work';
}

const CODE: Variant = {
  purpose: 'work',
  stage: 'attempt',
  delivers: 'commit',
  mayBeEmpty: false,
  mayBeBatched: true,
  needsProof: true,
  afterReview: 'recover',
  afterFailure: 'recover',
  afterNoChange: 'recover',
  afterConflict: 'start_afresh',
};
const ENTRY: Variant = { ...CODE, delivers: 'entry', afterReview: 'rank', afterFailure: 'fail', afterNoChange: 'fail' };

const VARIANTS: Record<Spec['type'], Variant> = {
  code: CODE,
  plan: CODE,
  repair: { ...CODE, afterNoChange: 'fail' },
  check: { ...CODE, stage: 'land', mayBeEmpty: true, mayBeBatched: false, needsProof: false, afterNoChange: 'skip' },
  // The work may be a person's, and is not an agent's to write again.
  merge: { ...CODE, stage: 'land', mayBeEmpty: true, needsProof: false, afterConflict: 'keep_work' },
  document: { ...CODE, delivers: 'text', afterFailure: 'skip', afterNoChange: 'skip' },
  question: { ...CODE, purpose: 'answer', delivers: 'text' },
  inspection: { ...CODE, purpose: 'inspect', stage: 'review', delivers: 'text' },
  verification: { ...CODE, purpose: 'review', stage: 'check', delivers: 'verdict', afterFailure: 'fail' },
  entry: ENTRY,
  tie_break: { ...ENTRY, purpose: 'break_tie', needsProof: false },
};

export const variantOf = ({ spec }: Pick<Task, 'spec'>) => VARIANTS[spec.type];

/** The task's spec, if it is of this variant. */
export const specAs = <Type extends Spec['type']>({ spec }: Pick<Task, 'spec'>, type: Type) =>
  spec.type === type ? (spec as Extract<Spec, { type: Type }>) : undefined;

/** The spec of a contest's entry or of its tie-break. */
export const contestantOf = ({ spec }: Pick<Task, 'spec'>) => ('of' in spec ? spec : undefined);

export const partOf = (task: Task) => specAs(task, 'code')?.part;

export const mayAnswer = ({ spec }: Task) => ('mayAnswer' in spec ? spec.mayAnswer : undefined);

export const mayBeEmpty = (task: Task) => variantOf(task).mayBeEmpty || specAs(task, 'code')?.mayBeEmpty !== undefined;

export const needsProof = (task: Task) => rowOf(task).needsProof && variantOf(task).needsProof;

/** The task only judges work, so no agent is ever asked to change anything for it. */
export const givesVerdict = (task: Task) => variantOf(task).delivers === 'verdict';
