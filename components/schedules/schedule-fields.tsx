import { useMutation, useQueryClient } from '@tanstack/react-query';
import { useState } from 'react';
import { useLocale, useTranslations } from 'use-intl';
import { api } from '../data/api.ts';
import { fieldClass } from '../ui/button.tsx';
import { Check } from '../ui/check.tsx';
import { Field, TextField } from '../ui/field.tsx';
import type { ReadField } from '../ui/form.ts';

const USUAL = { weekly: '0 9 * * mon', weekdays: '0 9 * * mon-fri', nightly: '0 2 * * *', monthly: '0 9 1 * *' };
const NAMES = Object.keys(USUAL) as (keyof typeof USUAL)[];

export function useAddSchedule() {
  const [queries, language] = [useQueryClient(), useLocale()];
  const { mutate, error, isPending } = useMutation({
    mutationFn: (body: object) => api('/schedules', { body }),
    onSuccess: () => queries.invalidateQueries({ queryKey: ['schedules'] }),
  });
  const add = (field: ReadField, request: object, onSuccess: () => void) =>
    mutate({ cron: field('cron'), timeZone: field('timeZone'), request: { ...request, language } }, { onSuccess });
  return { add, error, isPending };
}

/** For a form that starts a run: makes it add a schedule instead. */
export function ScheduleFields({ isOn, onToggle }: { isOn: boolean; onToggle(isOn: boolean): void }) {
  const t = useTranslations('schedules');
  return (
    <div className="grid grid-cols-1 gap-2">
      <Check checked={isOn} onChange={({ target }) => onToggle(target.checked)}>
        {t('instead')}
      </Check>
      {isOn && <WhenFields cron={USUAL.weekly} timeZone={Intl.DateTimeFormat().resolvedOptions().timeZone} />}
    </div>
  );
}

export function WhenFields(first: { cron: string; timeZone: string }) {
  const t = useTranslations('schedules');
  const [cron, setCron] = useState(first.cron);
  return (
    <div className="grid gap-2 sm:grid-cols-3">
      <Field label={t('when')}>
        <select
          value={Object.values(USUAL).includes(cron) ? cron : ''}
          onChange={({ target }) => setCron(target.value)}
          className={fieldClass}
        >
          {NAMES.map((name) => (
            <option key={name} value={USUAL[name]}>
              {t(`usual.${name}`)}
            </option>
          ))}
          <option value="">{t('usual.other')}</option>
        </select>
      </Field>
      <Field label={t('cron')}>
        <input
          name="cron"
          required
          value={cron}
          placeholder={t('cronHint')}
          onChange={({ target }) => setCron(target.value)}
          className={`${fieldClass} font-mono`}
        />
      </Field>
      <TextField label={t('timeZone')} name="timeZone" required defaultValue={first.timeZone} />
    </div>
  );
}
