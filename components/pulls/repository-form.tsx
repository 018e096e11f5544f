import { useMutation, useQueryClient } from '@tanstack/react-query';
import { useLocale, useTranslations } from 'use-intl';
import type { RepositoryJson } from '../../lib/shared/api/pulls.ts';
import { api } from '../data/api.ts';
import { REPOSITORIES, repositoryAt } from '../data/use-repositories.ts';
import { AgentOptions } from '../start/agent-options.tsx';
import { useAgents } from '../start/use-start.ts';
import { Button, fieldClass } from '../ui/button.tsx';
import { Check } from '../ui/check.tsx';
import { CountField, Field, TextField } from '../ui/field.tsx';
import { submitting } from '../ui/form.ts';
import { ErrorNotice } from '../ui/notice.tsx';

/** The settings of a repository, or of one that has none yet. */
export function RepositoryForm({ repository }: { repository?: RepositoryJson }) {
  const [t, language, queries] = [useTranslations(), useLocale(), useQueryClient()];
  const { watch, verify, merge, rounds = 10, bots, botRounds = 2 } = repository ?? {};
  const agents = useAgents().data?.agents.filter(
    ({ name, installed, usesModel }) => usesModel && (installed || name === watch?.agent),
  );
  const save = useMutation({
    mutationFn: (body: object) => api('/repositories', { body }),
    onSuccess: (saved) => queries.setQueryData(REPOSITORIES, saved),
  });
  const submit = submitting((field) => {
    const [label, agent] = [field('label'), field('agent')];
    const own = { label, agent, maxRuns: Number(field('maxRuns')), draftPr: Boolean(field('draft')) };
    save.mutate({
      ...repositoryAt(repository?.dir ?? field('repo') ?? ''),
      watch: label ? { language, ...watch, ...(agent !== watch?.agent && { model: undefined }), ...own } : null,
      verify: field('verify') ? (verify ?? { language }) : null,
      merge: field('merge') ?? null,
      rounds: Number(field('rounds')),
      bots:
        field('bots')
          ?.split(/[\s,]+/)
          .filter(Boolean) ?? [],
      botRounds: Number(field('botRounds')),
    });
  });
  if (!agents) return null;
  return (
    <form onSubmit={submit} onChange={() => save.reset()} className="grid grid-cols-1 gap-3 p-3 pt-0">
      {!repository && (
        <TextField label={t('pulls.repository')} name="repo" required placeholder={t('pulls.repositoryHint')} />
      )}
      <div className="grid gap-3 sm:grid-cols-3">
        <TextField
          label={t('pulls.label')}
          name="label"
          defaultValue={watch?.label}
          placeholder={t('pulls.labelHint')}
        />
        <Field label={t('start.agent')}>
          <select name="agent" defaultValue={watch?.agent} className={fieldClass}>
            <AgentOptions none={t('afterwards.chooseAgent')} agents={agents} />
          </select>
        </Field>
        <CountField label={t('pulls.maxRuns')} name="maxRuns" min={1} max={50} defaultValue={watch?.maxRuns ?? 2} />
        <Field label={t('pulls.merge')}>
          <select name="merge" defaultValue={merge ?? ''} className={fieldClass}>
            {(['', 'merge', 'squash', 'rebase'] as const).map((method) => (
              <option key={method} value={method}>
                {t(`pulls.method.${method || 'never'}`)}
              </option>
            ))}
          </select>
        </Field>
        <CountField label={t('pulls.rounds')} name="rounds" min={0} max={100} defaultValue={rounds} />
        <CountField label={t('pulls.botRounds')} name="botRounds" min={0} max={100} defaultValue={botRounds} />
      </div>
      <TextField
        label={t('pulls.bots')}
        name="bots"
        defaultValue={bots?.join(', ')}
        placeholder={t('pulls.botsHint')}
      />
      <Check name="draft" defaultChecked={watch?.draftPr}>
        {t('pulls.asDrafts')}
      </Check>
      <Check name="verify" defaultChecked={Boolean(verify)}>
        {t('pulls.verify')}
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
