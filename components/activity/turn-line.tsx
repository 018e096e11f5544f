import { useTranslations } from 'use-intl';
import type { RunEvent } from '../../lib/core/rules/events.ts';

export function TurnLine({ event: { role, agent, notes } }: { event: Extract<RunEvent, { type: 'turn' }> }) {
  const t = useTranslations();
  const given = notes ? [t('activity.withNotes', { count: notes })] : [];
  return [t(`role.${role}`), t(`agent.${agent}.name`), ...given].join(' · ');
}
