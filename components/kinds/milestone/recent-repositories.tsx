import { useQuery } from '@tanstack/react-query';
import { useTranslations } from 'next-intl';
import type { RunJson } from '../../../lib/kinds/types.ts';
import { api } from '../../data/api.ts';
import { Empty, Panel } from '../../ui/panel.tsx';
import type { Source } from './milestone-page.tsx';

export function RecentRepositories({ onOpen }: { onOpen(source: Source): void }) {
  const t = useTranslations('milestone');
  const { data } = useQuery({ queryKey: ['repositories'], queryFn: () => api<{ runs: RunJson[] }>('/runs') });
  if (!data) return null;
  const sources = new Map(
    data.runs.flatMap(({ dir, milestone }) =>
      milestone ? [[dir + milestone.file, { repo: dir, file: milestone.file }]] : [],
    ),
  );
  if (sources.size === 0) return <Empty>{t('howTo')}</Empty>;
  return (
    <Panel title={t('recent')}>
      <ul className="divide-y overflow-hidden rounded-lg border bg-card">
        {[...sources].map(([key, source]) => (
          <li key={key}>
            <button
              type="button"
              onClick={() => onOpen(source)}
              className="-outline-offset-2 flex w-full cursor-pointer justify-between gap-3 px-3 py-2.5 text-left hover:bg-sunken"
            >
              <span>{source.repo}</span>
              <code className="text-quiet text-xs">{source.file}</code>
            </button>
          </li>
        ))}
      </ul>
    </Panel>
  );
}
