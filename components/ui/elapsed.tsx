import { useNow, useTranslations } from 'next-intl';

/** The time between two moments. It counts up while there is no end. */
export function Elapsed({ from, to }: { from: string; to: string | null }) {
  const t = useTranslations('run');
  const now = useNow({ updateInterval: to ? undefined : 1000 });
  const seconds = Math.max(0, Math.round(((to ? Date.parse(to) : now.getTime()) - Date.parse(from)) / 1000));
  return (
    <span className="whitespace-nowrap">
      {t('duration', { minutes: Math.floor(seconds / 60), seconds: seconds % 60 })}
    </span>
  );
}
