import { useTranslations } from 'use-intl';
import type { z } from 'zod';
import { carriedOver, NO_CHOICES } from '../../../lib/core/rules/choices.ts';
import type { Choices } from '../../../lib/core/rules/state/decision.ts';
import type { PreviewJson } from '../../../lib/kinds/milestone/preview.ts';
import type { milestoneRequestSchema } from '../../../lib/kinds/milestone/request.ts';
import { useSourceName } from '../../checks/check-table.tsx';
import { useKept } from '../../data/use-kept.ts';
import { AgentPicker } from '../../start/agent-picker.tsx';
import { KeptCheck, KeptForm } from '../../start/kept-fields.tsx';
import { RunOptions, readOptions } from '../../start/run-options.tsx';
import { useStart } from '../../start/use-start.ts';
import { fieldClass, StartButton } from '../../ui/button.tsx';
import { Check } from '../../ui/check.tsx';
import { submitting } from '../../ui/form.ts';
import { ErrorNotice } from '../../ui/notice.tsx';
import { Empty, Panel } from '../../ui/panel.tsx';
import { ForPeople, MOST_SHOWN } from './for-people.tsx';
import { LayerGraph } from './layer-graph.tsx';
import { Warnings } from './warnings.tsx';

interface Wishes {
  choices: Choices;
  /** The items that the choices were made among. */
  among: { key: string; title: string }[];
  drafting: boolean;
  intent: string;
  all: boolean;
  apply: boolean;
}

/** The phase as it would be carried out, what the user may change about it, and the confirmation. */
export function PhaseForm({ preview, isClone }: { preview: PreviewJson; isClone: boolean }) {
  const t = useTranslations('milestone');
  const { dir, file, phase, tasks, missing, digest, checks, sources, forPeople, warnings } = preview;
  const { agent, picker, others, start, busy, error } = useStart<z.input<typeof milestoneRequestSchema>>({
    needsModel: true,
  });
  const sourceName = useSourceName();
  const [kept, keep] = useKept<Wishes>(`${dir}:${file}:${phase?.id}`);
  const among = [...tasks, ...forPeople]
    .slice(0, 2 * MOST_SHOWN)
    .flatMap(({ key, title }) => (key ? { key, title } : []));
  const wishes = kept ?? { choices: NO_CHOICES, among, drafting: file === null, intent: '', all: false, apply: true };
  const { drafting, intent, all, apply } = wishes;
  const choices = carriedOver(wishes.choices, wishes.among, among);
  const change = (changes: Partial<Wishes>) => keep({ ...wishes, choices, among, ...changes });
  const isTooLarge = warnings.some(({ kind }) => kind === 'too_large');
  const count = tasks.length - choices.skip.length + (choices.include?.length ?? 0);
  if (file && tasks.length + forPeople.length === 0) return <Empty>{t(phase ? 'phaseComplete' : 'complete')}</Empty>;

  const submit = submitting((field) => {
    start(
      {
        ...readOptions(field),
        ...{ kind: 'milestone', dir, agent, draft: drafting, ...choices },
        ...(file && { file, phase: phase?.id, digest: digest ?? undefined, yes: true }),
        description: drafting ? intent : undefined,
        all,
        layers: Boolean(field('layers')),
        apply: apply || isClone,
      },
      { onSuccess: () => keep(null) },
    );
  });

  return (
    <KeptForm scope={`${file}:${dir}`} onSubmit={submit} className="grid grid-cols-1 gap-5">
      {phase && (
        <Panel title={t('phase', { number: phase.id, title: phase.title })}>
          <LayerGraph
            tasks={tasks.slice(0, MOST_SHOWN)}
            choices={choices}
            isAll={all}
            onChange={(next) => change({ choices: { ...choices, ...next } })}
          />
          {checks.length > 0 && (
            <p className="mt-2 text-quiet text-xs">
              {t('checks', {
                checks: checks.map((command, at) => `${command} (${sourceName(sources[at])})`).join(' · '),
              })}
            </p>
          )}
        </Panel>
      )}
      <ForPeople
        items={forPeople}
        included={choices.include}
        onChange={(include) => change({ choices: { ...choices, include } })}
      />
      <Warnings warnings={warnings} />
      <AgentPicker {...picker} repo={dir} />
      <div className="grid grid-cols-1 gap-2">
        {missing.length > 0 && (
          <Check checked={drafting} disabled={!file} onChange={(event) => change({ drafting: event.target.checked })}>
            {t('draft', { names: missing.join(', ') })}
          </Check>
        )}
        {drafting && (
          <textarea
            value={intent}
            onChange={(event) => change({ intent: event.target.value })}
            required
            rows={2}
            aria-label={t('intent')}
            placeholder={t('intent')}
            className={fieldClass}
          />
        )}
        <Check checked={all} onChange={(event) => change({ all: event.target.checked })}>
          {t('all')}
        </Check>
        {!isClone && (
          <Check checked={apply} onChange={(event) => change({ apply: event.target.checked })}>
            {t('apply')}
          </Check>
        )}
      </div>
      <ErrorNotice error={error} />
      <div className="flex items-start gap-4">
        <RunOptions {...{ agent, others }} repo={dir}>
          <KeptCheck name="ask" defaultChecked>
            {t('askFirst')}
          </KeptCheck>
          <KeptCheck name="layers">{t('inLayers')}</KeptCheck>
        </RunOptions>
        <StartButton disabled={busy || (file !== null && count === 0) || (isTooLarge && count > MOST_SHOWN)}>
          {agent ? (file ? t('confirm', { count }) : t('startDraft')) : t('chooseAgent')}
        </StartButton>
      </div>
    </KeptForm>
  );
}
