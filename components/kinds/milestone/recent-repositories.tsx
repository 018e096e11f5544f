import { useTranslations } from 'use-intl';
import type { RunJson } from '../../../lib/kinds/types.ts';
import { useRoute } from '../../data/api.ts';
import { RowButton } from '../../ui/button.tsx';
import { Empty, Panel } from '../../ui/panel.tsx';
import type { Source } from './milestone-page.tsx';

export function RecentRepositories({ onOpen }: { onOpen(source: Source): void }) {
  const t = useTranslations('milestone');
  const { data } = useRoute<{ runs: RunJson[] }>(['repositories'], '/runs');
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
          <RowButton key={key} onClick={() => onOpen(source)}>
            <span>{source.repo}</span>
            <code className="text-quiet text-xs">{source.file}</code>
          </RowButton>
        ))}
      </ul>
    </Panel>
  );
}
