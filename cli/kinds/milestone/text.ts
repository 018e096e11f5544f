import type { RunJson } from '../../../lib/api/run.ts';
import { phaseLabel } from '../../../lib/kinds/milestone/state.ts';
import { describeRound, milestoneFacts } from '../../../lib/kinds/milestone/wording.ts';
import type { KindText } from '../kind.ts';

function milestoneLines(run: RunJson, { upcoming, rounds, conflicts, next }: NonNullable<RunJson['milestone']>) {
  const isTicked = rounds.length > 0 && conflicts.length === 0;
  const onBranch = isTicked ? 'The work and the ticks are' : 'The work is';
  const apply =
    run.finishedAt &&
    run.canApply &&
    `${onBranch} on ${run.branch}. Bring ${isTicked ? 'them' : 'it'} into the folder with: zeus apply ${run.id}`;
  if (upcoming) return [`${phaseLabel(upcoming.phase)}\n${describeRound(upcoming.tasks)}`, apply];
  if (!run.result || rounds.length === 0) return [apply];
  return [
    ...conflicts.filter((conflict) => !run.shortfalls.includes(conflict)),
    next ? `Next open phase: ${phaseLabel(next)}` : isTicked && 'All milestones are complete.',
    apply,
  ];
}

export const text: KindText = {
  facts: milestoneFacts,
  notes: ({ milestone }) => milestone?.warnings.map((warning) => warning.text) ?? [],
  summary: (run) => (run.milestone ? milestoneLines(run, run.milestone).flatMap((line) => line || []) : []),
};
