import { useTranslations } from 'next-intl';
import type { RunJson, TaskJson } from '../../lib/engine/run-json.ts';
import { hasEnded } from '../../lib/rules/statuses.ts';
import { Empty, Panel } from '../ui/panel.tsx';
import { TaskCard } from './task-card.tsx';

const COLUMNS = ['waiting', 'working', 'proving', 'ended'] as const;

function columnOf(task: TaskJson): (typeof COLUMNS)[number] {
  if (hasEnded(task)) return 'ended';
  if (task.status === 'pending' && task.stage === 'review') return 'proving';
  if (task.status !== 'in_progress') return 'waiting';
  return task.stage === 'attempt' ? 'working' : 'proving';
}

interface Props {
  run: RunJson;
  selected: string | null;
  onSelect(task: string | null): void;
}

export function Board({ run, selected, onSelect }: Props) {
  const t = useTranslations('board');
  const planning = run.workflowTasks.filter(({ role }) => role === 'planner');
  const tasks = [...planning, ...run.tasks, ...run.workflowTasks.filter((task) => !planning.includes(task))];
  const card = (task: TaskJson) => (
    <TaskCard
      key={task.key}
      run={run}
      task={task}
      selected={task.key === selected}
      onSelect={() => onSelect(task.key === selected ? null : task.key)}
    />
  );
  if (tasks.length === 0) {
    return (
      <Panel title={t('title')}>
        <Empty>{t('empty')}</Empty>
      </Panel>
    );
  }
  return (
    <Panel title={t('title')}>
      {run.finishedAt || run.design ? (
        <ul className="grid grid-cols-1 gap-2 sm:grid-cols-2 lg:grid-cols-4">{tasks.map(card)}</ul>
      ) : (
        <div className="grid grid-cols-1 gap-2 md:grid-cols-4">
          {COLUMNS.map((column) => {
            const cards = tasks.filter((task) => columnOf(task) === column);
            return (
              <section key={column} aria-label={t(column)} className="flex flex-col rounded-lg bg-sunken md:h-88">
                <h3 className="px-3 py-2 font-medium text-quiet text-xs">
                  {t(column)} <span className="ml-1">{cards.length}</span>
                </h3>
                <ul className="grid grid-cols-1 content-start gap-1.5 overflow-y-auto px-1.5 pb-1.5 empty:hidden">
                  {cards.map(card)}
                </ul>
              </section>
            );
          })}
        </div>
      )}
    </Panel>
  );
}
