import { useNow, useTranslations } from 'use-intl';

export function useDuration() {
  const t = useTranslations('run');
  return (ms: number) => {
    const seconds = Math.max(0, Math.round(ms / 1000));
    const minutes = Math.floor(seconds / 60);
    if (minutes >= 60) return t('longDuration', { hours: Math.floor(minutes / 60), minutes: minutes % 60 });
    return t('duration', { minutes, seconds: seconds % 60 });
  };
}

/** The time between two moments. It counts up while there is no end. */
export function Elapsed({ from, to }: { from: string; to: string | null }) {
  const duration = useDuration();
  const now = useNow({ updateInterval: to ? undefined : 1000 });
  return (
    <span className="whitespace-nowrap">{duration((to ? Date.parse(to) : now.getTime()) - Date.parse(from))}</span>
  );
}
