import { WifiOff } from 'lucide-react';
import { useTranslations } from 'next-intl';

export function ConnectionLost() {
  const t = useTranslations('run');
  return (
    // As a popover it is above an open dialog too.
    <p
      ref={(banner) => banner?.showPopover()}
      popover="manual"
      role="status"
      className="mx-auto mt-2 flex items-center gap-2 whitespace-nowrap rounded-full border border-warn bg-card px-3 py-1 text-warn shadow"
    >
      <WifiOff aria-hidden className="size-4" />
      {t('offline')}
    </p>
  );
}
