import { useMutation } from '@tanstack/react-query';
import { useLocale, useTranslations } from 'use-intl';
import type { SettingsJson } from '../../lib/service/settings/json.ts';
import { api } from '../data/api.ts';
import { Button, fieldClass } from '../ui/button.tsx';
import { Field, TextField } from '../ui/field.tsx';
import { fieldsOf, type ReadField } from '../ui/form.ts';
import { ErrorNotice } from '../ui/notice.tsx';
import { SettingsForm, useSaveSettings } from './settings-form.tsx';

interface Props {
  saved: SettingsJson['webhook'];
  failure: SettingsJson['webhookFailure'];
}

export function WebhookSettings({ saved, failure }: Props) {
  const t = useTranslations('settings');
  const language = useLocale();
  const test = useMutation({ mutationFn: (body: object) => api('/settings/webhook/test', { body }) });
  const renew = useSaveSettings();
  const read = (field: ReadField) => {
    const url = field('url');
    return { webhook: url ? { url, format: field('format'), language, dashboard: location.origin } : null };
  };
  /** What the form says now, saved or not. */
  function sendTest(form: HTMLFormElement | null) {
    const typed = read(fieldsOf(form));
    if (!typed.webhook) form?.querySelector('input')?.focus();
    else if (form?.reportValidity()) test.mutate(typed);
  }
  const actions = (
    <Button disabled={test.isPending} onClick={({ currentTarget }) => sendTest(currentTarget.form)}>
      {t(test.isSuccess ? 'tested' : 'test')}
    </Button>
  );
  return (
    <SettingsForm read={read} onChange={test.reset} actions={actions}>
      <p className="text-quiet">{t('webhookHint')}</p>
      <div className="grid grid-cols-1 gap-3 sm:grid-cols-[2fr_1fr]">
        <TextField label={t('url')} name="url" type="url" defaultValue={saved?.url} placeholder="https://" />
        <Field label={t('format')}>
          <select name="format" defaultValue={saved?.format} className={fieldClass}>
            <option value="json">JSON</option>
            <option value="slack">Slack</option>
          </select>
        </Field>
      </div>
      {failure && (
        <p className="text-warn wrap-anywhere">
          {`${new Date(failure.at).toLocaleString(language, { dateStyle: 'medium', timeStyle: 'short' })} · ${failure.problem}`}
        </p>
      )}
      {saved && (
        <details>
          <summary className="w-fit cursor-pointer text-quiet">{t('secret')}</summary>
          <div className="mt-1 flex flex-wrap items-center gap-2">
            <code className="select-all rounded bg-sunken px-2 py-1 text-xs">{saved.secret}</code>
            <Button
              variant="quiet"
              disabled={renew.isPending}
              onClick={() =>
                confirm(t('confirmSecret')) &&
                renew.mutate({ webhook: { ...saved, secret: null } }, { onSuccess: test.reset })
              }
            >
              {t('newSecret')}
            </Button>
          </div>
        </details>
      )}
      <ErrorNotice error={test.error ?? renew.error} />
    </SettingsForm>
  );
}
