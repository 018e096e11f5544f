import { useTranslations } from 'use-intl';
import { hasEnded } from '../../lib/core/rules/state/statuses.ts';
import type { TaskJson } from '../../lib/shared/api/run.ts';
import { screensOf } from '../kinds/index.ts';
import { Empty } from '../ui/panel.tsx';
import { TaskCard } from './task-card.tsx';
import { type TaskView, tasksOf } from './task-title.tsx';

const COLUMNS = ['waiting', 'working', 'proving', 'ended'] as const;

function columnOf(task: TaskJson): (typeof COLUMNS)[number] {
  if (hasEnded(task)) return 'ended';
  if (task.status === 'pending' && task.stage === 'review') return 'proving';
  if (task.status !== 'in_progress') return 'waiting';
  return task.stage === 'attempt' ? 'working' : 'proving';
}

export function Board({ run, onOpen }: TaskView) {
  const t = useTranslations('board');
  const tasks = tasksOf(run);
  const card = (task: TaskJson) => <TaskCard key={task.key} run={run} task={task} onOpen={onOpen} />;
  if (tasks.length === 0) return <Empty>{t('empty')}</Empty>;
  return run.finishedAt || screensOf(run).isStepwise ? (
    <ul className="grid max-h-128 grid-cols-1 gap-2 overflow-y-auto sm:grid-cols-2 lg:grid-cols-4">
      {tasks.map(card)}
    </ul>
  ) : (
    <div className="grid grid-cols-1 gap-2 md:grid-cols-4">
      {COLUMNS.map((column) => {
        const cards = tasks.filter((task) => columnOf(task) === column);
        return (
          <section key={column} aria-label={t(column)} className="flex flex-col rounded-lg bg-sunken md:h-88">
            <h2 className="px-3 py-2 font-medium text-quiet text-xs">
              {t(column)} <span className="ml-1">{cards.length}</span>
            </h2>
            <ul className="grid grid-cols-1 content-start gap-1.5 overflow-y-auto max-md:max-h-80 px-1.5 pb-1.5 empty:hidden">
              {cards.map(card)}
            </ul>
          </section>
        );
      })}
    </div>
  );
}
