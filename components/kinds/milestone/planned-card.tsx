import { useTranslations } from 'use-intl';
import { NO_CHOICES } from '../../../lib/core/rules/choices.ts';
import { TIERS, type Tier } from '../../../lib/core/rules/roles.ts';
import type { Choices } from '../../../lib/core/rules/state/decision.ts';
import type { PlannedJson } from '../../../lib/kinds/milestone/json.ts';
import { Check } from '../../ui/check.tsx';

export interface Editing {
  choices?: Choices;
  /** Whether the run is to carry on through the later phases. */
  isAll?: boolean;
  onChange?(choices: Choices): void;
}

export function PlannedCard({ task, choices = NO_CHOICES, isAll, onChange }: { task: PlannedJson } & Editing) {
  const t = useTranslations('milestone');
  const { key, title, specialty, files, edges, neededBy, steps, verify } = task;
  const { skip, tiers } = choices;
  const [isOut, tier] = [skip.includes(key), tiers[key] ?? task.tier];
  const name = <span className={`font-medium ${isOut ? 'text-quiet line-through' : ''}`}>{title}</span>;
  const toggle = () => onChange?.({ tiers, skip: isOut ? skip.filter((other) => other !== key) : [...skip, key] });
  return (
    <li
      data-planned={key}
      className="grid grid-cols-1 content-start gap-1.5 rounded-md border bg-card px-2.5 py-2 sm:w-48 sm:max-w-80 sm:grow"
    >
      <div className="flex items-baseline justify-between gap-2">
        {onChange ? (
          <Check checked={!isOut} onChange={toggle}>
            {name}
          </Check>
        ) : (
          name
        )}
        <code className="shrink-0 text-quiet text-xs">{key}</code>
      </div>
      <div className="flex flex-wrap items-center gap-2 text-quiet text-xs">
        <code className="rounded bg-sunken px-1.5 py-0.5">{task.isCheck ? t('onlyCheck') : specialty}</code>
        {onChange ? (
          <select
            aria-label={t('tierOf', { title })}
            value={tier}
            disabled={isOut}
            onChange={(event) => onChange({ skip, tiers: { ...tiers, [key]: event.target.value as Tier } })}
            className="rounded border bg-card px-1 py-0.5 text-ink"
          >
            {TIERS.map((one) => (
              <option key={one} value={one}>
                {t(`tier.${one}`)}
              </option>
            ))}
          </select>
        ) : (
          <span>{t(`tier.${tier}`)}</span>
        )}
        {steps.length > 0 && <span>{t('steps', { count: steps.length })}</span>}
      </div>
      {files.length > 0 && <code className="line-clamp-2 text-quiet text-xs">{files.join(', ')}</code>}
      {verify && <code className="text-quiet text-xs">$ {verify}</code>}
      {isOut && isAll && neededBy.length > 0 && (
        <p role="status" className="text-warn text-xs">
          {t('neededLater', { tasks: neededBy.slice(0, 10).join(', ') })}
        </p>
      )}
      {edges.length > 0 && (
        <ul className="grid gap-0.5 border-t pt-1.5 text-xs">
          {edges.map(({ on, reason, file }) => (
            <li key={on}>
              {t(`edge.${reason}`, { on, file: file ?? '' })}
              {skip.includes(on) && !isOut && <span className="text-warn"> {t('leftOut')}</span>}
            </li>
          ))}
        </ul>
      )}
    </li>
  );
}
