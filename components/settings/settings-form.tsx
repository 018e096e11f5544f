import { useMutation, useQueryClient } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { api } from '../data/api.ts';
import { Button } from '../ui/button.tsx';
import { type ReadField, submitting } from '../ui/form.ts';
import { ErrorNotice } from '../ui/notice.tsx';

/** `name` is that of a route which takes settings and answers with them. */
export function useSaveSettings(name = 'settings') {
  const queries = useQueryClient();
  return useMutation({
    mutationFn: (body: object) => api(`/${name}`, { body }),
    onSuccess: (saved) => queries.setQueryData([name], saved),
    onSettled: () => Promise.all(['agents', 'spend'].map((key) => queries.invalidateQueries({ queryKey: [key] }))),
  });
}

interface Props {
  /** What to post. */
  read(field: ReadField): object;
  name?: string;
  onChange?(): void;
  children: ReactNode;
  actions?: ReactNode;
}

/** A form that saves a part of the settings. */
export function SettingsForm({ read, name, onChange, children, actions }: Props) {
  const t = useTranslations('settings');
  const save = useSaveSettings(name);
  const submit = submitting((field) => save.mutate(read(field)));
  return (
    <form
      onSubmit={submit}
      onChange={() => [save.reset(), onChange?.()]}
      className="grid grid-cols-1 gap-4 rounded-lg border bg-card p-4"
    >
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
