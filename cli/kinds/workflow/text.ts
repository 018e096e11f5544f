import { withoutCodes } from '../../../lib/core/messages/terminal-codes.ts';
import { workflowSays } from '../../../lib/kinds/workflow/messages/index.ts';
import { facts, lastOf, shown } from '../../../lib/kinds/workflow/wording.ts';
import type { KindText } from '../kind.ts';

const LOG_SHOWN = 2000;

export const text: KindText = {
  facts,
  keepsNoFiles: true,
  summary({ workflow, branch, tasks }) {
    const steps = workflow?.steps ?? [];
    const last = lastOf(steps);
    const items = steps.flatMap((step) => step.items.map((item) => ({ ...item, isLast: last.includes(step) })));
    return [
      ...items.flatMap(({ key: step, status, isLast, output, log, discarded }) => {
        const said = status === 'failed' ? log.slice(-LOG_SHOWN) : status === 'succeeded' && isLast && shown(output);
        return [
          ...(said ? [workflowSays.stepIs({ step, status: workflowSays.status[status] }), withoutCodes(said)] : []),
          discarded.length > 0 && status !== 'failed'
            ? workflowSays.discarded({ step, files: withoutCodes(discarded.join(', ')) })
            : '',
        ];
      }),
      tasks.some(({ commit }) => commit) ? workflowSays.onBranch({ branch }) : '',
    ];
  },
};
