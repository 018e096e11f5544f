import { withoutCodes } from '../../lib/core/messages/terminal-codes.ts';
import type { DecisionJson } from '../../lib/kinds/types.ts';
import { useRunOf } from '../data/use-run.ts';
import { useTaskName } from '../i18n/use-names.ts';

/** The repository and the task that a decision is about. */
export function DecisionSubject({ decision }: { decision: DecisionJson }) {
  const taskName = useTaskName();
  const run = useRunOf(decision.id);
  const task = [...(run?.tasks ?? []), ...(run?.workflowTasks ?? [])].find(({ key }) => key === decision.task);
  return (
    <p className="-mt-2 min-h-4 text-quiet text-xs [overflow-wrap:anywhere]">
      <code>{run?.dir}</code>
      {task && ` · ${taskName(task.key)} · ${withoutCodes(task.title)}`}
    </p>
  );
}
