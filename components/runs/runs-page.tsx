import { keepPreviousData } from '@tanstack/react-query';
import { useState } from 'react';
import { useTranslations } from 'use-intl';
import { RESULTS } from '../../lib/core/rules/state/statuses.ts';
import { useRoute } from '../data/api.ts';
import { useDebounced } from '../data/use-debounced.ts';
import { SCREENS } from '../kinds/index.ts';
import { Button, fieldClass } from '../ui/button.tsx';
import { ErrorNotice } from '../ui/notice.tsx';
import { Empty } from '../ui/panel.tsx';
import { RunList, type RunsJson } from './run-list.tsx';

const STATUSES = ['running', 'waiting', 'paused', ...RESULTS, 'cancelled'] as const;

/** The filters and the page are in the address, so that going back to the list finds it as it was. */
export function RunsPage() {
  const t = useTranslations();
  const [params, setParams] = useState(() => new URLSearchParams(location.search));
  const cursors = params.getAll('cursor');
  function change(changes: Record<string, string>, pages: string[] = []) {
    const filters = Object.entries({ ...Object.fromEntries(params), ...changes }).filter(
      ([name, value]) => value && name !== 'cursor',
    );
    const next = new URLSearchParams([...filters, ...pages.map((cursor) => ['cursor', cursor])]);
    setParams(next);
    history.replaceState(null, '', `?${next}`);
  }
  const query = useDebounced(String(new URLSearchParams(Object.fromEntries(params))));
  const { data, error } = useRoute<RunsJson>(['runs', query], `/runs?${query}`, {
    placeholderData: keepPreviousData,
    refetchInterval: 5000,
  });
  const filter = (name: 'kind' | 'status', options: [value: string, label: string][]) => (
    <select
      aria-label={t(`runs.${name}`)}
      value={params.get(name) ?? ''}
      onChange={(event) => change({ [name]: event.target.value })}
      className={`${fieldClass} flex-1 basis-36`}
    >
      {[['', t(`runs.any.${name}`)], ...options].map(([value, label]) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </select>
  );
  return (
    <div className="mx-auto grid max-w-5xl grid-cols-1 gap-3">
      <h1 className="font-semibold text-xl tracking-tight">{t('runs.title')}</h1>
      <search className="flex flex-wrap gap-2">
        <input
          type="search"
          aria-label={t('runs.search')}
          placeholder={t('runs.search')}
          maxLength={200}
          value={params.get('q') ?? ''}
          onChange={(event) => change({ q: event.target.value })}
          className={`${fieldClass} flex-4 basis-72`}
        />
        {filter(
          'status',
          STATUSES.map((status) => [status, t(`status.${status}`)]),
        )}
        {filter(
          'kind',
          SCREENS.map(({ name: kind }) => [kind, t(`kind.${kind}`)]),
        )}
      </search>
      <ErrorNotice error={error} />
      {data &&
        (data.runs.length > 0 ? (
          <RunList runs={data.runs} />
        ) : (
          <Empty>{t(query ? 'runs.noMatch' : 'runs.none')}</Empty>
        ))}
      {(cursors.length > 0 || data?.next) && (
        <nav aria-label={t('runs.pages')} className="flex items-center justify-between">
          <Button disabled={cursors.length === 0} onClick={() => change({}, cursors.slice(0, -1))}>
            {t('runs.newer')}
          </Button>
          <span className="text-quiet">{t('runs.page', { number: cursors.length + 1 })}</span>
          <Button
            disabled={!data?.next || cursors.includes(data.next)}
            onClick={() => change({}, [...cursors, data?.next ?? ''])}
          >
            {t('runs.older')}
          </Button>
        </nav>
      )}
    </div>
  );
}
