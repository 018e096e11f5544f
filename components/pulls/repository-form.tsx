import { useMutation, useQueryClient } from '@tanstack/react-query';
import { useLocale, useTranslations } from 'next-intl';
import type { SubmitEvent } from 'react';
import type { RepositoryJson } from '../../lib/shared/api/pulls.ts';
import { api } from '../data/api.ts';
import { REPOSITORIES, repositoryAt } from '../data/use-repositories.ts';
import { useAgents } from '../start/use-start.ts';
import { Button, fieldClass } from '../ui/button.tsx';
import { Check } from '../ui/check.tsx';
import { Field } from '../ui/field.tsx';
import { ErrorNotice } from '../ui/notice.tsx';

/** The settings of a repository, or of one that has none yet. */
export function RepositoryForm({ repository }: { repository?: RepositoryJson }) {
  const [t, language, queries] = [useTranslations(), useLocale(), useQueryClient()];
  const { watch, merge, rounds = 10 } = repository ?? {};
  const agents = useAgents().data?.agents.filter(
    ({ name, installed, usesModel }) => usesModel && (installed || name === watch?.agent),
  );
  const save = useMutation({
    mutationFn: (body: object) => api('/repositories', { body }),
    onSuccess: (saved) => queries.setQueryData(REPOSITORIES, saved),
  });
  function submit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    const text = (name: string) => String(form.get(name) ?? '').trim();
    const [label, agent] = [text('label'), text('agent') || undefined];
    const own = { label, agent, maxRuns: Number(text('maxRuns')), draftPr: form.has('draft') };
    save.mutate({
      ...repositoryAt(repository?.dir ?? text('repo')),
      watch: label ? { language, ...watch, ...(agent !== watch?.agent && { model: undefined }), ...own } : null,
      merge: text('merge') || null,
      rounds: Number(text('rounds')),
    });
  }
  if (!agents) return null;
  return (
    <form onSubmit={submit} onChange={() => save.reset()} className="grid grid-cols-1 gap-3 p-3 pt-0">
      {!repository && (
        <Field label={t('pulls.repository')}>
          <input name="repo" required placeholder={t('pulls.repositoryHint')} className={fieldClass} />
        </Field>
      )}
      <div className="grid gap-3 sm:grid-cols-3">
        <Field label={t('pulls.label')}>
          <input name="label" defaultValue={watch?.label} placeholder={t('pulls.labelHint')} className={fieldClass} />
        </Field>
        <Field label={t('start.agent')}>
          <select name="agent" defaultValue={watch?.agent} className={fieldClass}>
            <option value="">{t('afterwards.chooseAgent')}</option>
            {agents.map(({ name }) => (
              <option key={name} value={name}>
                {t(`agent.${name}.name`)}
              </option>
            ))}
          </select>
        </Field>
        <Field label={t('pulls.maxRuns')}>
          <input
            name="maxRuns"
            type="number"
            required
            min={1}
            max={50}
            defaultValue={watch?.maxRuns ?? 2}
            className={fieldClass}
          />
        </Field>
        <Field label={t('pulls.merge')}>
          <select name="merge" defaultValue={merge ?? ''} className={fieldClass}>
            {(['', 'merge', 'squash', 'rebase'] as const).map((method) => (
              <option key={method} value={method}>
                {t(`pulls.method.${method || 'never'}`)}
              </option>
            ))}
          </select>
        </Field>
        <Field label={t('pulls.rounds')}>
          <input name="rounds" type="number" required min={0} max={100} defaultValue={rounds} className={fieldClass} />
        </Field>
      </div>
      <Check name="draft" defaultChecked={watch?.draftPr}>
        {t('pulls.asDrafts')}
      </Check>
      <ErrorNotice error={save.error} />
      <div className="flex items-center gap-3">
        <Button type="submit" disabled={save.isPending}>
          {t('pulls.save')}
        </Button>
        <span role="status" className="text-quiet">
          {save.isSuccess && t('pulls.saved')}
        </span>
      </div>
    </form>
  );
}
