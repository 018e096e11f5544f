import { useMutation, useQueryClient } from '@tanstack/react-query';
import { useTranslations } from 'use-intl';
import { withoutCodes } from '../../lib/core/messages/terminal-codes.ts';
import { type Grant, hasGrant } from '../../lib/core/rules/state/environment.ts';
import type { CheckReport } from '../../lib/shared/api/checks.ts';
import { api, useRoute } from '../data/api.ts';
import { Button } from '../ui/button.tsx';
import { ErrorNotice } from '../ui/notice.tsx';
import { Status } from '../ui/status.tsx';

type Allowed = { allowed: Grant[] };

/** What the code of the repository in `dir` was kept from, each with a way to allow it. */
export function Refusals({
  dir,
  refused,
  onAllowed,
}: {
  dir: string;
  refused: CheckReport['refused'];
  onAllowed?(): void;
}) {
  const [t, queries] = [useTranslations('checks'), useQueryClient()];
  const key = ['allowed', dir];
  const { data } = useRoute<Allowed>(key, `/allowed?${new URLSearchParams({ dir })}`, { enabled: refused.length > 0 });
  const allow = useMutation({
    mutationFn: ({ kind, name }: Grant) => api<Allowed>('/allowed', { body: { dir, kind, name } }),
    onSuccess(answer) {
      queries.setQueryData(key, answer);
      onAllowed?.();
    },
  });
  if (refused.length === 0) return null;
  return (
    <section
      aria-label={t('refused')}
      className="grid grid-cols-1 gap-2 rounded-lg border border-warn/40 bg-warn/5 px-3 py-2"
    >
      {refused.map((one) => (
        <div
          key={`${one.kind} ${one.name}`}
          className="flex min-h-8 flex-wrap items-center justify-between gap-x-3 gap-y-1"
        >
          <p className="min-w-0 flex-1 basis-64 wrap-anywhere">{withoutCodes(one.text)}</p>
          {hasGrant(data?.allowed ?? [], one) ? (
            <Status status="passed" label={t('allowed')} />
          ) : (
            <Button disabled={allow.isPending} onClick={() => allow.mutate(one)}>
              {t('allow')}
            </Button>
          )}
        </div>
      ))}
      <ErrorNotice error={allow.error} />
    </section>
  );
}
