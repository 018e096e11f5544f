import { WifiOff } from 'lucide-react';
import { useTranslations } from 'use-intl';
import { ApiError } from '../data/api.ts';
import { useInbox } from '../data/use-inbox.ts';

export function ConnectionLost() {
  const t = useTranslations('run');
  const { error } = useInbox();
  const isSignedOut = error instanceof ApiError && error.code === 'unauthorized';
  return (
    // As a popover it is above an open dialog too.
    <p
      ref={(banner) => banner?.showPopover()}
      popover="manual"
      role="status"
      className="mx-auto mt-2 flex items-center gap-2 max-w-[94vw] rounded-2xl border border-warn bg-card px-3 py-1 text-warn shadow"
    >
      <WifiOff aria-hidden className="size-4 shrink-0" />
      {t(isSignedOut ? 'signedOut' : 'offline')}
    </p>
  );
}
