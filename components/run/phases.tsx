import { useTranslations } from 'use-intl';
import type { RunJson } from '../../lib/kinds/types.ts';
import { Status, type StatusName } from '../ui/status.tsx';

/** What is in progress stands still when its run does. */
export const asSeen = (status: StatusName, run: RunJson) =>
  status === 'in_progress' && ['paused', 'cancelled', 'waiting'].includes(run.status) ? run.status : status;

export function Phases({ run }: { run: RunJson }) {
  const t = useTranslations('run');
  return (
    <ol aria-label={t('phases')} className="flex divide-x overflow-hidden rounded-lg border bg-card">
      {Object.entries(run.phases).map(([phase, { title, status }]) => (
        <li
          key={phase}
          aria-current={status === 'in_progress' ? 'step' : undefined}
          className="flex min-w-0 flex-auto flex-col gap-0.5 px-1 py-2 aria-[current]:bg-accent/5 max-sm:items-center max-sm:text-xs sm:flex-1 sm:px-3"
        >
          <span className="font-medium">{title}</span>
          <span className="flex text-xs max-sm:[&_svg+span]:sr-only">
            <Status status={asSeen(status, run)} />
          </span>
        </li>
      ))}
    </ol>
  );
}
