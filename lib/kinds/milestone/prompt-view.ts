import { orderFile } from '../../rules/paths.ts';
import { milestoneOf, type Run } from '../../rules/run.ts';
import type { Task } from '../../rules/task.ts';
import { isDraft } from './rules/planning.ts';
import { DOCUMENTS, phaseLabel } from './state.ts';

export const plannerTemplate = (task: Task) => (isDraft(task) ? 'draft' : 'order');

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
    broken: run.project.checks
      .filter(({ name }) => run.brokenBefore.includes(name))
      .map(({ command }) => `\`${command}\``)
      .join(', '),
  };
}
