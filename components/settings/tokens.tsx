import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import type { TokensJson } from '../../lib/shared/api/tokens.ts';
import { api, useRoute } from '../data/api.ts';
import { MOMENT } from '../i18n/formats.ts';
import { Button } from '../ui/button.tsx';
import { TextField } from '../ui/field.tsx';
import { submitting } from '../ui/form.ts';
import { ErrorNotice } from '../ui/notice.tsx';

export function Tokens() {
  const [t, format] = [useTranslations('tokens'), useFormatter()];
  const [name, setName] = useState('');
  const { data, error, refetch } = useRoute<TokensJson>(['tokens'], '/tokens');
  const create = useMutation({
    mutationFn: () => api<{ name: string; token: string }>('/tokens', { body: { name } }),
    onSuccess: () => [setName(''), refetch()],
  });
  const revoke = useMutation({
    mutationFn: (whose: string) => api(`/tokens/${encodeURIComponent(whose)}`, { method: 'DELETE' }),
    onSuccess: () => [create.reset(), refetch()],
  });
  if (!data) return <ErrorNotice error={error} />;
  return (
    <div className="grid grid-cols-1 gap-3 rounded-lg border bg-card p-4">
      <p className="text-quiet">{data.isOwner ? t('hint') : t('you', { name: data.you })}</p>
      <ul className="divide-y empty:hidden">
        {data.tokens.map((token) => (
          <li key={token.name} className="flex min-h-10 items-center gap-3">
            <span className="grow font-medium">{token.name}</span>
            <span className="text-quiet text-xs">
              {t(token.revokedAt ? 'revoked' : 'made', {
                time: format.dateTime(new Date(token.revokedAt ?? token.createdAt), MOMENT),
              })}
            </span>
            {data.isOwner && !token.revokedAt && (
              <Button
                aria-label={t('revokeOf', { name: token.name })}
                onClick={() => confirm(t('confirmRevoke', { name: token.name })) && revoke.mutate(token.name)}
              >
                {t('revoke')}
              </Button>
            )}
          </li>
        ))}
      </ul>
      {data.isOwner && (
        <form onSubmit={submitting(() => create.mutate())} className="flex items-end gap-3">
          <TextField
            label={t('name')}
            required
            maxLength={60}
            value={name}
            onChange={({ target }) => setName(target.value)}
          />
          <Button type="submit" variant="primary" disabled={create.isPending}>
            {t('create')}
          </Button>
        </form>
      )}
      {create.data && (
        <p role="status" className="grid gap-1">
          {t('link', { name: create.data.name })}
          <code className="select-all rounded bg-sunken px-2 py-1 text-xs">{`${location.origin}/?token=${create.data.token}`}</code>
        </p>
      )}
      <ErrorNotice error={create.error ?? revoke.error} />
    </div>
  );
}
