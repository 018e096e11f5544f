import { useTranslations } from 'use-intl';
import { withoutCodes } from '../../lib/core/messages/terminal-codes.ts';
import { rowOf } from '../../lib/core/rules/roles.ts';
import { hasEnded } from '../../lib/core/rules/state/statuses.ts';
import type { RunJson } from '../../lib/kinds/types.ts';
import type { TaskJson } from '../../lib/shared/api/run.ts';
import { useRunAction } from '../data/use-run.ts';

const LINK = 'cursor-pointer font-medium text-accent hover:underline disabled:opacity-50';

interface Props {
  run: RunJson;
  task: TaskJson;
  isOpened?: boolean;
  onTakenOver?(): void;
  className: string;
}

/** A task that waits or has failed shows its actions on its card. Any other shows them in its panel. */
export function TaskActions({ run, task, isOpened, onTakenOver, className }: Props) {
  const t = useTranslations('board');
  const action = useRunAction();
  const act = (name: string) =>
    action.mutate({ path: `/runs/${run.id}/tasks/${encodeURIComponent(task.key)}/${name}` });
  const waits =
    task.status === 'blocked' &&
    task.wait?.kind !== 'plan' &&
    task.wait?.kind !== 'contest' &&
    task.wait?.reason !== 'auth';
  const failed =
    hasEnded(task) &&
    task.status !== 'completed' &&
    rowOf(task).followsPlan &&
    !task.entry &&
    run.phase === 'implementation';
  const canSkip = !hasEnded(task) && (waits || isOpened);
  if (run.finishedAt || !(waits || failed || canSkip)) return null;
  return (
    <div className={`flex flex-wrap gap-x-4 text-xs ${className}`}>
      {(waits || failed) && (
        <button type="button" className={LINK} disabled={action.isPending} onClick={() => act('retry')}>
          {t('retry')}
        </button>
      )}
      {canSkip && task.canTakeOver && !task.takeover && (
        <button
          type="button"
          className={LINK}
          disabled={action.isPending}
          onClick={() =>
            action.mutate({ path: `/runs/${run.id}/takeover`, body: { task: task.key } }, { onSuccess: onTakenOver })
          }
        >
          {t('takeOver')}
        </button>
      )}
      {canSkip && (
        <button
          type="button"
          className={LINK}
          disabled={action.isPending}
          onClick={() => confirm(t('confirmSkip', { task: task.key })) && act('skip')}
        >
          {t('skip')}
        </button>
      )}
      {action.error && (
        <p role="alert" className="w-full text-bad">
          {withoutCodes(action.error.message)}
        </p>
      )}
    </div>
  );
}
