import { useMutation } from '@tanstack/react-query';
import { useTranslations } from 'use-intl';
import { formatBytes } from '../../lib/core/messages/bytes.ts';
import type { CacheJson } from '../../lib/shared/api/cache.ts';
import { api, useRoute } from '../data/api.ts';
import { Button } from '../ui/button.tsx';
import { ErrorNotice } from '../ui/notice.tsx';

export function Cache() {
  const t = useTranslations('cache');
  const { data, error, refetch } = useRoute<CacheJson>(['cache'], '/cache');
  const clear = useMutation({ mutationFn: () => api('/cache', { method: 'DELETE' }), onSettled: () => refetch() });
  if (!data) return <ErrorNotice error={error} />;
  return (
    <div className="grid grid-cols-1 gap-3 rounded-lg border bg-card p-4">
      <p className="text-quiet">{t('hint')}</p>
      <ul className="divide-y empty:hidden">
        {data.repositories.map(({ dir, bytes }) => (
          <li key={dir} className="flex min-h-10 items-center gap-3">
            <span className="min-w-0 grow break-all font-mono text-xs">{dir}</span>
            <span className="shrink-0 tabular-nums">{formatBytes(bytes)}</span>
          </li>
        ))}
      </ul>
      <div className="flex flex-wrap items-center gap-3">
        <span role="status" className="grow">
          {t('use', { used: formatBytes(data.bytes), limit: formatBytes(data.limit) })}
        </span>
        {data.bytes > 0 && (
          <Button disabled={clear.isPending} onClick={() => clear.mutate()}>
            {t('clear')}
          </Button>
        )}
      </div>
      <ErrorNotice error={clear.error} />
    </div>
  );
}
