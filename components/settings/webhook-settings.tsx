import { useMutation } from '@tanstack/react-query';
import { useLocale, useTranslations } from 'next-intl';
import type { SettingsJson } from '../../app/api/settings.ts';
import { api } from '../data/api.ts';
import { Button, fieldClass } from '../ui/button.tsx';
import { Field } from '../ui/field.tsx';
import { ErrorNotice } from '../ui/notice.tsx';
import { SettingsForm } from './settings-form.tsx';

export function WebhookSettings({ saved }: { saved: SettingsJson['webhook'] }) {
  const t = useTranslations('settings');
  const language = useLocale();
  const test = useMutation({ mutationFn: () => api('/settings/webhook/test', {}) });
  const read = (field: (name: string) => string | undefined) => {
    const url = field('url');
    // Another receiver gets another secret.
    const secret = url === saved?.url ? saved?.secret : undefined;
    return { webhook: url ? { url, format: field('format'), language, dashboard: location.origin, secret } : null };
  };
  const actions = saved && (
    <Button disabled={test.isPending} onClick={() => test.mutate()}>
      {t(test.isSuccess ? 'tested' : 'test')}
    </Button>
  );
  return (
    <SettingsForm read={read} actions={actions}>
      <p className="text-quiet">{t('webhookHint')}</p>
      <div className="grid grid-cols-1 gap-3 sm:grid-cols-[2fr_1fr]">
        <Field label={t('url')}>
          <input name="url" type="url" defaultValue={saved?.url} placeholder="https://" className={fieldClass} />
        </Field>
        <Field label={t('format')}>
          <select name="format" defaultValue={saved?.format} className={fieldClass}>
            <option value="json">JSON</option>
            <option value="slack">Slack</option>
          </select>
        </Field>
      </div>
      {saved && (
        <details>
          <summary className="w-fit cursor-pointer text-quiet">{t('secret')}</summary>
          <code className="mt-1 inline-block select-all rounded bg-sunken px-2 py-1 text-xs">{saved.secret}</code>
        </details>
      )}
      <ErrorNotice error={test.error} />
    </SettingsForm>
  );
}
