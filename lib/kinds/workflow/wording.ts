import { sentences } from '../../core/messages/message.ts';
import type { OwnFacts } from '../../shared/reports/wording.ts';
import { workflowSays } from './messages/index.ts';
import type { WorkflowTypes } from './state.ts';

export const facts: OwnFacts<WorkflowTypes['events']> = {
  step: ({ step, status, reason }) => [
    sentences(workflowSays.stepIs({ step, status: workflowSays.status[status] }), reason),
  ],
};

/** Of the steps that have begun, those that no other needs. What they give is what the workflow is for. */
export function lastOf<T extends { id: string; needs: string[]; items: unknown[] }>(steps: T[]): T[] {
  const begun = steps.filter(({ items }) => items.length > 0);
  return begun.filter(({ id }) => !begun.some(({ needs }) => needs.includes(id)));
}

export const shown = (value: unknown) => (typeof value === 'string' ? value : JSON.stringify(value, null, 2));
