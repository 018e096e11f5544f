import { withoutCodes } from '../../../lib/core/messages/terminal-codes.ts';
import { fewOf } from '../../../lib/core/rules/checks.ts';
import { changeSays } from '../../../lib/kinds/change/messages/index.ts';
import type { RunJson } from '../../../lib/kinds/types.ts';
import type { KindText } from '../kind.ts';

const dirtyNotes = ({ change }: RunJson) =>
  change?.uncommitted.length ? [changeSays.withoutUncommitted({ files: fewOf(change.uncommitted) })] : [];

export const text: KindText = {
  facts: {},
  keepsNoFiles: true,
  notes: dirtyNotes,
  summary(run) {
    const { id, change, branch, tasks, pushed, finishedAt, result, canPush } = run;
    const hasWork = tasks.some(({ commit }) => commit);
    return [
      ...(change?.answers ?? []).flatMap(({ heading, text: said }) => [heading, withoutCodes(said)]),
      ...(result === 'SUCCESS' ? [] : dirtyNotes(run)),
      hasWork ? changeSays.onBranch({ branch }) : '',
      finishedAt && run.canApply && !pushed ? changeSays.toApply({ run: id }) : '',
      hasWork && finishedAt && !pushed && canPush ? changeSays.toPush({ run: id }) : '',
    ];
  },
};
