import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { X } from 'lucide-react';
import type { KeyboardEvent } from 'react';
import { useTranslations } from 'use-intl';
import { MAX_DESCRIPTION_LENGTH } from '../../../lib/project/descriptions/limits.ts';
import type { ParsedJson } from '../../../lib/shared/api/plan.ts';
import { api } from '../../data/api.ts';
import { useDebounced } from '../../data/use-debounced.ts';
import { useFeatureName, useWord } from '../../i18n/use-names.ts';
import { type Edits, featuresAfter, standing } from './edits.ts';

const CHIP = 'flex h-7 items-center gap-1 rounded-full border bg-card px-2.5 text-xs';

export const parse = (description: string) => api<ParsedJson>('/parse', { body: { description } });

interface Props {
  description: string;
  edits: Edits | null;
  onEdit(edits: Edits): void;
}

/** How the description is understood, as it is typed. Each chip can be corrected. */
export function ParseChips({ description, edits: made, onEdit }: Props) {
  const t = useTranslations('chips');
  const [named, featureName] = [useWord(), useFeatureName()];
  const text = useDebounced(description.trim());
  const enabled = text !== '' && text.length <= MAX_DESCRIPTION_LENGTH;
  const { data } = useQuery({
    queryKey: ['parse', text],
    queryFn: () => parse(text),
    enabled,
    placeholderData: keepPreviousData,
  });
  if (!data || !enabled) return null;
  const edits = standing(made, text, data.parse);

  const chosen = { industry: edits.industry ?? data.parse.industry, ...data.parse.techStack, ...edits.techStack };
  const choose = (part: keyof typeof chosen, name: string) =>
    onEdit(
      part === 'industry'
        ? { ...edits, industry: name }
        : { ...edits, techStack: { ...edits.techStack, [part]: name || null } },
    );
  const remove = (feature: string) =>
    onEdit({ ...edits, added: edits.added.filter((other) => other !== feature), removed: [...edits.removed, feature] });
  function add(input: HTMLInputElement) {
    const names = input.value
      .replace(/[()]/g, '')
      .split(/[,;]/)
      .flatMap((name) => name.trim() || []);
    if (names.length > 0) onEdit({ ...edits, added: [...edits.added, ...names] });
    input.value = '';
  }
  function onKeyDown(event: KeyboardEvent<HTMLInputElement>) {
    if (event.key !== 'Enter') return;
    event.preventDefault();
    if (!event.nativeEvent.isComposing) add(event.currentTarget);
  }
  return (
    <fieldset aria-label={t('label')} className="grid min-w-0 grid-cols-1 gap-1.5">
      <div className="flex flex-wrap gap-1.5">
        {(['industry', 'frontend', 'backend', 'db'] as const).map((part) => (
          <label key={part} className={CHIP}>
            <span className="text-quiet">{t(part)}</span>
            <select
              value={chosen[part] ?? ''}
              onChange={(event) => choose(part, event.target.value)}
              className="field-sizing-content h-6 cursor-pointer bg-card font-medium"
            >
              {part !== 'industry' && <option value="">{t('open')}</option>}
              {data.choices[part].map((name) => (
                <option key={name} value={name}>
                  {part === 'industry' ? named(name) : name}
                </option>
              ))}
            </select>
          </label>
        ))}
      </div>
      <div className="flex flex-wrap gap-1.5">
        {featuresAfter(edits).map((feature) => (
          <button
            key={feature}
            type="button"
            aria-label={t('remove', { feature: featureName(feature) })}
            onClick={() => remove(feature)}
            className={`${CHIP} cursor-pointer font-medium hover:border-accent`}
          >
            {featureName(feature)}
            <X aria-hidden className="size-3 text-quiet" />
          </button>
        ))}
        <input
          aria-label={t('add')}
          placeholder={`+ ${t('add')}`}
          maxLength={60}
          onKeyDown={onKeyDown}
          onBlur={(event) => add(event.currentTarget)}
          className={`${CHIP} w-32 border-dashed placeholder:text-quiet`}
        />
      </div>
    </fieldset>
  );
}
