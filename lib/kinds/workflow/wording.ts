import { sentences } from '../../messages/message.ts';
import type { OwnFacts } from '../../reports/wording.ts';
import { workflowSays } from './messages/index.ts';

export const facts: OwnFacts = {
  step: ({ step, status, reason }) => [
    sentences(workflowSays.stepIs({ step, status: workflowSays.status[status] }), reason),
  ],
};

/** The steps that no other needs. What they give is what the workflow is for. */
export const lastOf = <T extends { id: string; needs: string[] }>(steps: T[]) =>
  steps.filter(({ id }) => !steps.some(({ needs }) => needs.includes(id)));

export const shown = (value: unknown) => (typeof value === 'string' ? value : JSON.stringify(value, null, 2));
