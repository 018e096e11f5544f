import { openDecisions } from '../../../rules/decisions.ts';
import { addJob, type Draft, Refusal } from '../../../rules/draft.ts';
import { HEEDS_NO_WORDS, tasksHeedWords } from '../../../rules/settings.ts';
import type { Run } from '../../../rules/state/run.ts';
import { buildSays } from '../messages/index.ts';
import type { PlanEdit } from '../schema.ts';
import { buildOf } from '../state.ts';

export const isPlanEditable = (run: Run) =>
  run.status !== 'paused' && openDecisions(run).some(({ kind }) => kind === 'approve_plan');

/** The question stays open. An answer that comes meanwhile is carried out once the edited plan has been read. */
export function editPlan(draft: Draft, { path, text, also }: PlanEdit): void {
  const { run } = draft;
  if (!isPlanEditable(run)) throw new Refusal(buildSays.notAwaitingApproval);
  if (run.jobs.length > 0) throw new Refusal(buildSays.editUnderWay);
  if (text !== null && !tasksHeedWords(run.settings)) throw new Refusal(HEEDS_NO_WORDS);
  buildOf(run).planEdit = { path, text, also };
  addJob(draft, 'read_plan');
}
