import { useTranslations } from 'use-intl';
import { Link } from 'wouter';
import { useRoute } from '../data/api.ts';
import { RunList, type RunsJson } from '../runs/run-list.tsx';
import { buttonClass } from '../ui/button.tsx';
import { Empty, Panel } from '../ui/panel.tsx';

export function RecentRuns() {
  const t = useTranslations('start');
  const { data } = useRoute<RunsJson>(['recent'], '/runs?limit=8', { refetchInterval: 3000 });
  if (!data) return null;
  const all = data.next && (
    <Link href="/runs" className={buttonClass('quiet')}>
      {t('more')}
    </Link>
  );
  return (
    <Panel title={t('recent')} aside={all}>
      {data.runs.length === 0 ? <Empty>{t('noRuns')}</Empty> : <RunList runs={data.runs} />}
    </Panel>
  );
}
