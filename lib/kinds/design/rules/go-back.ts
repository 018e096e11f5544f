import { refuseIfOver } from '../../../core/rules/control.ts';
import { openDecisions, withdrawDecisions } from '../../../core/rules/decisions.ts';
import { Refusal } from '../../../core/rules/draft.ts';
import { designSays } from '../messages/index.ts';
import type { DesignDraft, DesignTypes } from '../state.ts';

/** Has the run return to an earlier iteration. That takes the place of an answer to its menu. */
export function goBack(draft: DesignDraft, { iteration: number }: DesignTypes['signals']['go_back']): void {
  const design = draft.run.own;
  if (!design.iterations[number]) throw new Refusal(designSays.noIteration({ number }), 'invalid');
  refuseIfOver(draft);
  if (!openDecisions(draft.run).some(({ kind }) => kind === 'design_menu')) throw new Refusal(designSays.stepUnderWay);
  if (number === design.current) return;
  design.returningTo = number;
  withdrawDecisions(draft);
}
