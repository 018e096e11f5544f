import { useTranslations } from 'next-intl';
import type { RunJson, TaskJson } from '../../lib/engine/run-json.ts';
import { STEPS } from '../../lib/rules/design.ts';
import { hasEnded } from '../../lib/rules/statuses.ts';
import { asSeen } from '../run/phases.tsx';
import { Elapsed } from '../ui/elapsed.tsx';
import { Status } from '../ui/status.tsx';
import { TaskActions } from './task-actions.tsx';
import { WaitReason } from './wait-reason.tsx';

/** The workflow's own tasks, by key or else by role. Their titles are Zeus's words, so they are translated. */
const WORK = ['draft', 'order', 'planner', 'tester', 'healer'] as const;

interface Props {
  run: RunJson;
  task: TaskJson;
  selected: boolean;
  onSelect(): void;
}

export function TaskCard({ run, task, selected, onSelect }: Props) {
  const t = useTranslations('board');
  const design = useTranslations('design');
  const { key, role, status, stage, attempts, reason, startedAt, endedAt } = task;
  const seen = asSeen(status, run);
  const label = seen === 'in_progress' ? t(`stage.${stage}`) : status === 'completed' ? t('landed') : undefined;
  const unmet = task.dependsOn.filter(
    (other) => run.tasks.find((candidate) => candidate.key === other)?.status !== 'completed',
  );
  const behindLayer =
    run.layers && attempts === 0 && run.tasks.some((other) => other.layer < task.layer && !hasEnded(other));
  const wait =
    status === 'pending' &&
    (unmet.length > 0 ? t('after', { tasks: unmet.join(', ') }) : t(behindLayer ? 'afterLayer' : 'forSlot'));
  const step = run.design && STEPS.find((one) => key.startsWith(`step${one}-`));
  const work = WORK.find((name) => key.startsWith(`@${name}`)) ?? WORK.find((name) => name === role);
  return (
    <li className="rounded-md border bg-card has-aria-pressed:border-accent" data-task={key}>
      <button
        type="button"
        aria-pressed={selected}
        onClick={onSelect}
        className="-outline-offset-1 grid w-full cursor-pointer grid-cols-1 gap-1 rounded-md px-2.5 py-2 text-left"
      >
        <span className="flex items-baseline justify-between gap-2">
          <span className="line-clamp-2 font-medium">
            {work ? t(`role.${work}`) : step ? design(`option.${step}`) : task.title}
          </span>
          <code className="max-w-1/2 shrink-0 truncate text-quiet text-xs">{key}</code>
        </span>
        <span className="flex flex-wrap items-center gap-x-2 text-quiet text-xs">
          <Status status={seen} label={label} />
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
      <TaskActions run={run} task={task} selected={selected} />
    </li>
  );
}
