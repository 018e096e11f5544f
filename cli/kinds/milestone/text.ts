import { milestoneSays } from '../../../lib/kinds/milestone/messages/index.ts';
import { phaseLabel } from '../../../lib/kinds/milestone/state.ts';
import { describeLayers, leftForPeople, milestoneFacts } from '../../../lib/kinds/milestone/wording.ts';
import type { RunJson } from '../../../lib/kinds/types.ts';
import type { KindText } from '../kind.ts';

function milestoneLines(run: RunJson, { upcoming, rounds, conflicts, next }: NonNullable<RunJson['milestone']>) {
  const isTicked = rounds.length > 0 && conflicts.length === 0;
  const where = isTicked
    ? milestoneSays.applyWorkAndTicks({ branch: run.branch, run: run.id })
    : milestoneSays.applyWork({ branch: run.branch, run: run.id });
  const apply = run.finishedAt && run.canApply && where;
  if (upcoming)
    return [phaseLabel(upcoming.phase), describeLayers(upcoming.tasks), ...leftForPeople([upcoming]), apply];
  if (!run.result || rounds.length === 0) return [apply];
  return [
    ...conflicts.filter((conflict) => !run.shortfalls.includes(conflict)),
    ...leftForPeople(rounds),
    next ? milestoneSays.nextPhaseIs({ phase: phaseLabel(next) }) : isTicked && milestoneSays.allComplete,
    apply,
  ];
}

export const text: KindText = {
  facts: milestoneFacts,
  notes: ({ milestone }) => milestone?.warnings.map((warning) => warning.text) ?? [],
  summary: (run) => (run.milestone ? milestoneLines(run, run.milestone).flatMap((line) => line || []) : []),
};
