import { useTranslations } from 'next-intl';
import type { RunJson } from '../../lib/engine/run-json.ts';
import { PHASES } from '../../lib/rules/run.ts';
import { Status, type StatusName } from '../ui/status.tsx';

/** What is in progress stands still when its run does. */
export const asSeen = (status: StatusName, run: RunJson) =>
  status === 'in_progress' && ['paused', 'cancelled', 'waiting'].includes(run.status) ? run.status : status;

export function Phases({ run }: { run: RunJson }) {
  const t = useTranslations('phase');
  return (
    <ol
      aria-label={t('label')}
      className="grid grid-cols-1 overflow-hidden rounded-lg border bg-card max-sm:divide-y sm:grid-cols-5 sm:divide-x"
    >
      {PHASES.map((phase) => {
        const { status } = run.phases[phase];
        return (
          <li
            key={phase}
            aria-current={status === 'in_progress' ? 'step' : undefined}
            className="flex justify-between gap-0.5 px-3 py-2 aria-[current]:bg-accent/5 sm:flex-col"
          >
            <span className="font-medium">{t(phase)}</span>
            <span className="flex text-xs">
              <Status status={asSeen(status, run)} />
            </span>
          </li>
        );
      })}
    </ol>
  );
}
