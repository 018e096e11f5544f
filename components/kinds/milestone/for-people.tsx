import { useTranslations } from 'use-intl';
import { withoutCodes } from '../../../lib/core/messages/terminal-codes.ts';
import type { PhasePlan } from '../../../lib/kinds/milestone/schema.ts';
import { Check } from '../../ui/check.tsx';

/** As many as a phase that is carried out may have. */
export const MOST_SHOWN = 500;

interface Props {
  items: NonNullable<PhasePlan['forPeople']>;
  included?: string[];
  onChange?(included: string[]): void;
}

/** What no agent is given unless the user says so. */
export function ForPeople({ items, included = [], onChange }: Props) {
  const t = useTranslations('milestone');
  if (items.length === 0) return null;
  const toggle = (key: string) =>
    onChange?.(included.includes(key) ? included.filter((other) => other !== key) : [...included, key]);
  return (
    <section aria-label={t('forYou')} className="rounded-lg border bg-card px-3 py-2">
      <h3 className="font-medium">{t('forYou')}</h3>
      <p className="text-quiet text-xs">{t('forYouLead')}</p>
      <ul className="mt-1 grid grid-cols-1 gap-1">
        {items.slice(0, MOST_SHOWN).map(({ key, title, why, isDisputed }) => (
          <li key={`${key} ${title}`} className="flex flex-wrap items-baseline justify-between gap-x-3">
            <span>
              {title}
              {why && !isDisputed && <span className="block text-quiet text-xs">{withoutCodes(why)}</span>}
            </span>
            {key && onChange && (
              <Check checked={included.includes(key)} onChange={() => toggle(key)}>
                {t('include')}
              </Check>
            )}
          </li>
        ))}
      </ul>
    </section>
  );
}
