import { useMutation } from '@tanstack/react-query';
import { useTranslations } from 'use-intl';
import { withoutCodes } from '../../lib/core/messages/terminal-codes.ts';
import type { TokenReport } from '../../lib/shared/api/pulls.ts';
import { api } from '../data/api.ts';
import { Button } from '../ui/button.tsx';
import { ErrorNotice } from '../ui/notice.tsx';
import { Status } from '../ui/status.tsx';

const LOOKS = { can: 'passed', cannot: 'failed', unknown: 'waiting' } as const;

/** The dashboard's `zeus doctor --dir`. */
export function TokenCheck({ dir }: { dir: string }) {
  const t = useTranslations('pulls.token');
  const check = useMutation({ mutationFn: () => api<TokenReport>('/repositories/token', { body: { dir } }) });
  return (
    <div className="grid grid-cols-1 gap-2 border-t p-3">
      <div>
        <Button disabled={check.isPending} onClick={() => check.mutate()}>
          {t('check')}
        </Button>
      </div>
      <div aria-live="polite" className="empty:hidden">
        <ErrorNotice error={check.error} />
        {check.data && (
          <ul aria-label={t('title')} className="grid grid-cols-[auto_1fr] gap-x-3 gap-y-1">
            {check.data.abilities.map(({ name, label, can, note }) => {
              const answer = can === null ? 'unknown' : can ? 'can' : 'cannot';
              return (
                <li key={name} className="col-span-2 grid grid-cols-subgrid items-start">
                  <Status status={LOOKS[answer]} label={t(answer)} />
                  <span className="wrap-anywhere">
                    {label} {note && <span className="block text-quiet text-xs">{withoutCodes(note)}</span>}
                  </span>
                </li>
              );
            })}
          </ul>
        )}
      </div>
    </div>
  );
}
