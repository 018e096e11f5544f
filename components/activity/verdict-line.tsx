import { useTranslations } from 'next-intl';
import type { RunEvent } from '../../lib/rules/events.ts';
import { useSay } from '../i18n/use-say.ts';

export function VerdictLine({ event }: { event: Extract<RunEvent, { type: 'verdict' }> }) {
  const [t, say] = [useTranslations(), useSay()];
  return `${t(`role.${event.role}`)}: ${event.fault ? t(`activity.fault.${event.fault}`) : say(event.verdict)}`;
}
