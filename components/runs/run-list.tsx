import { useFormatter, useTranslations } from 'use-intl';
import { Link } from 'wouter';
import { withoutCodes } from '../../lib/core/messages/terminal-codes.ts';
import type { RunJson } from '../../lib/kinds/types.ts';
import { MOMENT } from '../i18n/formats.ts';
import { screensOf } from '../kinds/index.ts';
import { Status } from '../ui/status.tsx';

export interface RunsJson {
  runs: RunJson[];
  next: string | null;
}

export function RunList({ runs }: { runs: RunJson[] }) {
  const t = useTranslations();
  const format = useFormatter();
  return (
    <ul aria-label={t('runs.title')} className="@container divide-y overflow-hidden rounded-lg border bg-card">
      {runs.map((run) => (
        <li key={run.id}>
          <Link
            href={`/runs/${run.id}`}
            className="-outline-offset-2 flex items-center gap-x-3 px-3 py-2.5 hover:bg-sunken max-sm:flex-wrap"
          >
            <span className="flex w-24 shrink-0">
              <Status status={run.result ?? run.status} />
            </span>
            <span className="grow truncate max-sm:order-last max-sm:w-full">
              {withoutCodes(run.description.slice(0, 200))}
            </span>
            <span className="shrink-0 text-quiet @max-2xl:hidden text-xs">{`${t(`kind.${screensOf(run).name}`)} · ${t(`agent.${run.agent}.name`)}`}</span>
            <time dateTime={run.startedAt} className="ml-auto shrink-0 text-quiet text-xs">
              {format.dateTime(new Date(run.startedAt), MOMENT)}
            </time>
          </Link>
        </li>
      ))}
    </ul>
  );
}
