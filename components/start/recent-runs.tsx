'use client';

import { useInfiniteQuery } from '@tanstack/react-query';
import Link from 'next/link';
import { useFormatter, useTranslations } from 'next-intl';
import type { RunJson } from '../../lib/engine/run-json.ts';
import { api } from '../data/api.ts';
import { MOMENT } from '../i18n/formats.ts';
import { Button } from '../ui/button.tsx';
import { Empty, Panel } from '../ui/panel.tsx';
import { Status } from '../ui/status.tsx';

export function RecentRuns() {
  const t = useTranslations();
  const format = useFormatter();
  const { data, hasNextPage, fetchNextPage } = useInfiniteQuery({
    queryKey: ['runs'],
    queryFn: ({ pageParam }) =>
      api<{ runs: RunJson[]; next: string | null }>(`/runs${pageParam && `?cursor=${pageParam}`}`),
    initialPageParam: '',
    getNextPageParam: ({ next }) => next,
    refetchInterval: 3000,
  });
  if (!data) return null;
  const runs = data.pages.flatMap((page) => page.runs);
  return (
    <Panel title={t('start.recent')}>
      {runs.length === 0 ? (
        <Empty>{t('start.noRuns')}</Empty>
      ) : (
        <ul className="mb-2 divide-y overflow-hidden rounded-lg border bg-card">
          {runs.map((run) => (
            <li key={run.id}>
              <Link
                href={`/runs/${run.id}`}
                prefetch={false}
                className="-outline-offset-2 flex items-center gap-3 px-3 py-2.5 hover:bg-sunken"
              >
                <span className="flex w-24 shrink-0">
                  <Status status={run.result ?? run.status} />
                </span>
                <span className="grow truncate">{run.description.slice(0, 200)}</span>
                <span className="hidden shrink-0 text-quiet text-xs sm:inline">{t(`agent.${run.agent}.name`)}</span>
                <time dateTime={run.startedAt} className="shrink-0 text-quiet text-xs">
                  {format.dateTime(new Date(run.startedAt), MOMENT)}
                </time>
              </Link>
            </li>
          ))}
        </ul>
      )}
      {hasNextPage && (
        <Button variant="quiet" onClick={() => fetchNextPage()}>
          {t('start.more')}
        </Button>
      )}
    </Panel>
  );
}
