import { useTranslations } from 'use-intl';
import type { RunEvent } from '../../lib/core/rules/events.ts';
import { useWord } from '../i18n/use-names.ts';

export function VerdictLine({ event }: { event: Extract<RunEvent, { type: 'verdict' }> }) {
  const [t, named] = [useTranslations(), useWord()];
  return `${t(`role.${event.role}`)}: ${event.fault ? t(`activity.fault.${event.fault}`) : named(event.verdict)}`;
}
