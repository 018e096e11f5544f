import { useFormatter, useTranslations } from 'use-intl';
import type { Wait } from '../../lib/core/rules/state/task.ts';
import { MOMENT } from '../i18n/formats.ts';

interface Props {
  wait: { kind: Wait['kind']; reason?: Extract<Wait, { kind: 'agent' }>['reason']; until?: string | number | null };
}

/** Why a task waits, and until when. */
export function WaitReason({ wait: { kind, reason = 'unknown', until } }: Props) {
  const t = useTranslations('wait');
  const format = useFormatter();
  if (kind !== 'backoff' && kind !== 'agent') return t(kind);
  if (!until) return t(reason);
  const time = format.dateTime(new Date(until), MOMENT);
  return t('until', { reason: t(reason), time });
}
