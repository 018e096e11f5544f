import { useTranslations } from 'use-intl';
import { withoutCodes } from '../../lib/core/messages/terminal-codes.ts';
import { hasEnded } from '../../lib/core/rules/state/statuses.ts';
import { isOwnKey } from '../../lib/core/rules/task.ts';
import type { DecisionJson } from '../../lib/kinds/types.ts';
import type { TaskJson } from '../../lib/shared/api/run.ts';
import { Elapsed } from '../ui/elapsed.tsx';
import { TaskActions } from './task-actions.tsx';
import { TaskStatus, TaskTitle, type TaskView } from './task-title.tsx';
import { WaitReason } from './wait-reason.tsx';

const holdsAll = ({ status, kind }: DecisionJson) =>
  status === 'open' && ['budget', 'daily_cap', 'security'].includes(kind);

export function TaskCard({ run, task, onOpen }: TaskView & { task: TaskJson }) {
  const t = useTranslations('board');
  const { key, status, attempts, startedAt, endedAt } = task;
  const reason = task.reason && withoutCodes(task.reason);
  const unmet = task.dependsOn.filter(
    (other) => run.tasks.find((candidate) => candidate.key === other)?.status !== 'completed',
  );
  const behindLayer =
    run.layers && attempts === 0 && run.tasks.some((other) => other.layer < task.layer && !hasEnded(other));
  const hold = run.status === 'paused' ? 'paused' : run.decisions.some(holdsAll) && 'forAnswer';
  const wait =
    status === 'pending' &&
    (unmet.length > 0 ? t('after', { tasks: unmet.join(', ') }) : t(hold || (behindLayer ? 'afterLayer' : 'forSlot')));
  return (
    <li className="rounded-md border bg-card hover:border-accent" data-task={key}>
      <button
        type="button"
        onClick={() => onOpen(key)}
        className="-outline-offset-1 grid w-full cursor-pointer grid-cols-1 gap-1 rounded-md px-2.5 py-2 text-left"
      >
        <span className="flex items-baseline justify-between gap-2">
          <span className="line-clamp-2 font-medium">
            <TaskTitle task={task} />
          </span>
          {!isOwnKey(key) && <code className="max-w-1/2 shrink-0 truncate text-quiet text-xs">{key}</code>}
        </span>
        <span className="flex flex-wrap items-center gap-x-2 text-quiet text-xs">
          <TaskStatus run={run} task={task} />
          {wait}
          {task.steps.length > 0 && !hasEnded(task) && attempts > 0 && (
            <span>{t('steps', { done: task.steps.filter(({ done }) => done).length, total: task.steps.length })}</span>
          )}
          {attempts > 1 && <span>{t('attempt', { number: attempts })}</span>}
          <span className="ml-auto">{startedAt && <Elapsed from={startedAt} to={endedAt} />}</span>
        </span>
        {task.wait && (
          <span className="text-warn text-xs">
            <WaitReason wait={task.wait} />
          </span>
        )}
        {reason && (
          <span className="line-clamp-3 text-quiet text-xs">
            {hasEnded(task) || task.wait ? reason : t('retrying', { reason })}
          </span>
        )}
      </button>
      <TaskActions run={run} task={task} className="border-t px-2.5 py-1.5" />
    </li>
  );
}
