// Reads how a task has ended.
import type { Task } from './state/task.ts';

export const landingOf = ({ outcome }: Task) => (outcome?.type === 'landed' ? outcome : undefined);

export const commitOf = (task: Task) => landingOf(task)?.commit ?? null;

export const hasLanded = ({ outcome }: Task) => outcome?.type === 'landed';

export const isAnswered = ({ outcome }: Task) => outcome?.type === 'answered';

/** A document, or the answer to a question. */
export const deliveredBy = ({ outcome }: Task) => (outcome?.type === 'delivered' ? outcome.text : undefined);
