import { useMutation } from '@tanstack/react-query';
import { useTranslations } from 'use-intl';
import type { AppAccess } from '../../lib/core/rules/state/pages.ts';
import { api } from '../data/api.ts';
import { Button } from '../ui/button.tsx';
import { ErrorNotice } from '../ui/notice.tsx';
import { Output } from '../ui/output.tsx';

/** The seed is an agent's command, so it is shown whole before it can be saved. */
export function SaveAccess({ run, access: { seed, signIn } }: { run: string; access: AppAccess }) {
  const t = useTranslations('review.access');
  const save = useMutation({ mutationFn: () => api<{ path: string }>(`/runs/${run}/sign-in/save`, {}) });
  return (
    <details className="rounded-lg border bg-card px-3 py-2">
      <summary className="cursor-pointer">{t('title')}</summary>
      <div className="mt-2 grid grid-cols-1 justify-items-start gap-2 *:max-w-full">
        {seed && <Output text={seed} />}
        {signIn && <Output text={signIn.join('\n')} />}
        {save.data ? (
          <p role="status">{t('saved', save.data)}</p>
        ) : (
          <Button disabled={save.isPending} onClick={() => save.mutate()}>
            {t('save')}
          </Button>
        )}
        <ErrorNotice error={save.error} />
      </div>
    </details>
  );
}
