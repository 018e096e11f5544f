import { refuseIfOver } from '../../../rules/control.ts';
import { openDecisions, withdrawDecisions } from '../../../rules/decisions.ts';
import { type Draft, Refusal } from '../../../rules/draft.ts';
import type { OwnSignals } from '../../../rules/jobs.ts';
import { designSays } from '../messages/index.ts';
import { designOf } from '../state.ts';

/** Has the run return to an earlier iteration. That takes the place of an answer to its menu. */
export function goBack(draft: Draft, { iteration: number }: OwnSignals['go_back']): void {
  const design = designOf(draft.run);
  if (!design.iterations[number]) throw new Refusal(designSays.noIteration({ number }), 'invalid');
  refuseIfOver(draft);
  if (!openDecisions(draft.run).some(({ kind }) => kind === 'design_menu')) throw new Refusal(designSays.stepUnderWay);
  if (number === design.current) return;
  design.returningTo = number;
  withdrawDecisions(draft);
}
