import { useTranslations } from 'use-intl';
import { withoutCodes } from '../../lib/core/messages/terminal-codes.ts';
import { makesPlan } from '../../lib/core/rules/roles.ts';
import type { RunJson } from '../../lib/kinds/types.ts';
import type { TaskJson } from '../../lib/shared/api/run.ts';
import { asSeen } from '../run/phases.tsx';
import { Status } from '../ui/status.tsx';

/** Planning first, then the plan's tasks, each with its entries, then tests and repairs. */
export function tasksOf({ workflowTasks, tasks }: RunJson): TaskJson[] {
  const entries = workflowTasks.filter(({ entry }) => entry);
  return [
    ...workflowTasks.filter(makesPlan),
    ...tasks.flatMap((task) => [task, ...entries.filter(({ entry }) => entry?.of === task.key)]),
    ...workflowTasks.filter((task) => !makesPlan(task) && !task.entry),
  ];
}

export const TaskTitle = ({ task }: { task: TaskJson }) => withoutCodes(task.title);

export function TaskStatus({ run, task: { status, stage, commit, entry } }: { run: RunJson; task: TaskJson }) {
  const t = useTranslations('board');
  const seen = asSeen(status, run);
  const labels: Partial<Record<typeof seen, string | false>> = {
    in_progress: t(`stage.${stage}`),
    completed: entry ? t('won') : commit !== null && t('landed'),
    skipped: entry !== undefined && t(entry.number > 0 ? 'lost' : 'over'),
  };
  return <Status status={seen} label={labels[seen] || undefined} />;
}

/** What every view of a run's tasks is given. */
export interface TaskView {
  run: RunJson;
  onOpen(key: string): void;
}
