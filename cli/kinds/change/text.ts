import { withoutCodes } from '../../../lib/core/messages/terminal-codes.ts';
import { changeSays } from '../../../lib/kinds/change/messages/index.ts';
import type { KindText } from '../kind.ts';

export const text: KindText = {
  facts: {},
  keepsNoFiles: true,
  summary({ id, change, branch, tasks, pushed, finishedAt }) {
    const hasWork = tasks.some(({ commit }) => commit);
    return [
      ...(change?.answers ?? []).flatMap(({ heading, text: said }) => [heading, withoutCodes(said)]),
      change?.whyNoPictures ? changeSays.notPictured({ cause: change.whyNoPictures }) : '',
      hasWork ? changeSays.onBranch({ branch }) : '',
      hasWork && finishedAt && !pushed ? changeSays.toPush({ run: id }) : '',
    ];
  },
};
