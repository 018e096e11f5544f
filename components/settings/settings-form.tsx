import { useMutation, useQueryClient } from '@tanstack/react-query';
import { useTranslations } from 'next-intl';
import type { ReactNode, SubmitEvent } from 'react';
import type { SettingsJson } from '../../app/api/settings.ts';
import { api } from '../data/api.ts';
import { Button } from '../ui/button.tsx';
import { ErrorNotice } from '../ui/notice.tsx';

interface Props {
  /** What to post, from the text of each field. An empty field is undefined. */
  read(field: (name: string) => string | undefined): object;
  children: ReactNode;
  actions?: ReactNode;
}

/** A form that saves a part of the settings. */
export function SettingsForm({ read, children, actions }: Props) {
  const t = useTranslations('settings');
  const queries = useQueryClient();
  const save = useMutation({
    mutationFn: (body: object) => api<SettingsJson>('/settings', { body }),
    onSuccess: (saved) => queries.setQueryData(['settings'], saved),
    onSettled: () => queries.invalidateQueries({ queryKey: ['agents'] }),
  });
  function submit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    save.mutate(read((name) => String(form.get(name) ?? '').trim() || undefined));
  }
  return (
    <form onSubmit={submit} onChange={save.reset} className="grid grid-cols-1 gap-4 rounded-lg border bg-card p-4">
      {children}
      <ErrorNotice error={save.error} />
      <div className="flex flex-wrap items-center gap-3">
        <Button type="submit" variant="primary" disabled={save.isPending}>
          {t('save')}
        </Button>
        {actions}
        <span role="status" className="text-good">
          {save.isSuccess && t('saved')}
        </span>
      </div>
    </form>
  );
}
