import { makesPlan } from '../../rules/roles.ts';
import type { Run } from '../../rules/state/run.ts';
import type { Task } from '../../rules/state/task.ts';
import { isDraft } from './rules/planning.ts';
import { DOCUMENTS, milestoneOf, orderFile, phaseLabel } from './state.ts';

export function templateFor(task: Task): string | undefined {
  if (task.turn.purpose !== 'work' || !makesPlan(task)) return undefined;
  return isDraft(task) ? 'draft' : 'order';
}

/** What a milestone run's prompts know beyond the others. */
export function milestoneView(run: Run) {
  const { file, upcoming, rounds, drafted, request } = milestoneOf(run);
  const round = upcoming ?? rounds.at(-1);
  return {
    request,
    planFile: file,
    phase: round && phaseLabel(round.phase),
    items: upcoming?.items,
    unclear: upcoming?.unclear.join(', '),
    orderFile: upcoming && orderFile(upcoming.phase.id),
    drafts: drafted.map((path) => ({ path, purpose: DOCUMENTS[path] })),
    draftsPlan: drafted.some((path) => path === file),
  };
}
