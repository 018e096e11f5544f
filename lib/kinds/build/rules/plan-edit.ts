import { openDecisions } from '../../../core/rules/decisions.ts';
import { addJob, Refusal } from '../../../core/rules/draft.ts';
import { HEEDS_NO_WORDS, tasksHeedWords } from '../../../core/rules/settings.ts';
import { buildSays } from '../messages/index.ts';
import type { PlanEdit } from '../schema.ts';
import type { BuildDraft, BuildRun } from '../state.ts';

export const isPlanEditable = (run: BuildRun) =>
  run.status !== 'paused' && openDecisions(run).some(({ kind }) => kind === 'approve_plan');

/** The question stays open. An answer that comes meanwhile is carried out once the edited plan has been read. */
export function editPlan(draft: BuildDraft, { path, text, also }: PlanEdit): void {
  const { run } = draft;
  if (!isPlanEditable(run)) throw new Refusal(buildSays.notAwaitingApproval);
  if (run.jobs.length > 0) throw new Refusal(buildSays.editUnderWay);
  if (text !== null && !tasksHeedWords(run.settings)) throw new Refusal(HEEDS_NO_WORDS);
  run.own.planEdit = { path, text, also };
  addJob(draft, 'read_plan');
}
