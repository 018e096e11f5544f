import { refuseIfOver } from '../../../rules/control.ts';
import { openDecisions, withdrawDecisions } from '../../../rules/decisions.ts';
import { type Draft, Refusal } from '../../../rules/draft.ts';

/** Has a design run return to an earlier iteration. That takes the place of an answer to its menu. */
export function goBack(draft: Draft, number: number): void {
  const { design } = draft.run;
  if (!design?.iterations[number]) throw new Refusal(`The run has no iteration ${number}.`, 'invalid');
  refuseIfOver(draft);
  if (!openDecisions(draft.run).some(({ kind }) => kind === 'design_menu'))
    throw new Refusal('A step is under way. Go back when the menu is shown.');
  if (number === design.current) return;
  design.returningTo = number;
  withdrawDecisions(draft);
}
