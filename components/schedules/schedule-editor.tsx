import { useMutation, useQueryClient } from '@tanstack/react-query';
import { useTranslations } from 'use-intl';
import type { ScheduleJson } from '../../lib/shared/api/schedules.ts';
import { api } from '../data/api.ts';
import { Button, fieldClass } from '../ui/button.tsx';
import { Field } from '../ui/field.tsx';
import { submitting } from '../ui/form.ts';
import { ErrorNotice } from '../ui/notice.tsx';
import { WhenFields } from './schedule-fields.tsx';

export function ScheduleEditor({ schedule, onClose }: { schedule: ScheduleJson; onClose(): void }) {
  const [t, queries] = [useTranslations('schedules'), useQueryClient()];
  const { id, cron, timeZone, description, inputs } = schedule;
  const save = useMutation({
    mutationFn: (body: object) => api(`/schedules/${id}`, { body }),
    onSuccess: () => queries.invalidateQueries({ queryKey: ['schedules'] }).then(onClose),
  });
  const names = Object.keys(inputs);
  const submit = submitting((field) => {
    const typed = Object.fromEntries(names.map((name) => [name, field(`input:${name}`) ?? '']));
    const request = { description: field('description'), inputs: names.length > 0 ? typed : undefined };
    save.mutate({ cron: field('cron'), timeZone: field('timeZone'), request });
  });
  return (
    <form onSubmit={submit} className="grid basis-full grid-cols-1 gap-2 py-2">
      <WhenFields cron={cron} timeZone={timeZone} />
      {description !== null && (
        <Field label={t('request')}>
          <textarea name="description" required defaultValue={description} className={fieldClass} />
        </Field>
      )}
      {names.map((name) => (
        <Field key={name} label={name}>
          <textarea name={`input:${name}`} rows={1} defaultValue={String(inputs[name])} className={fieldClass} />
        </Field>
      ))}
      <ErrorNotice error={save.error} />
      <div className="flex gap-2">
        <Button type="submit" variant="primary" disabled={save.isPending}>
          {t('save')}
        </Button>
        <Button variant="quiet" onClick={onClose}>
          {t('discard')}
        </Button>
      </div>
    </form>
  );
}
