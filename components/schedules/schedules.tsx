import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import { Link } from 'wouter';
import { withoutCodes } from '../../lib/core/messages/terminal-codes.ts';
import type { ScheduleJson } from '../../lib/shared/api/schedules.ts';
import { api } from '../data/api.ts';
import { useSchedules } from '../data/use-schedules.ts';
import { Button } from '../ui/button.tsx';
import { ErrorNotice } from '../ui/notice.tsx';
import { Panel } from '../ui/panel.tsx';
import { ScheduleEditor } from './schedule-editor.tsx';

export function Schedules({ which = 'all' }: { which?: 'all' | 'failing' }) {
  const [t, format] = [useTranslations('schedules'), useFormatter()];
  const { [which]: shown, refetch } = useSchedules();
  const [edited, setEdited] = useState<ScheduleJson | null>(null);
  const action = useMutation({
    mutationFn: ({ id, name }: { id: string; name?: string }) =>
      name ? api(`/schedules/${id}/${name}`, { body: {} }) : api(`/schedules/${id}`, { method: 'DELETE' }),
    onSettled: () => refetch(),
  });
  if (shown.length === 0) return null;
  return (
    <Panel title={t(which === 'all' ? 'title' : 'failing')}>
      <ErrorNotice error={action.error} />
      <ul className="divide-y rounded-lg border bg-card">
        {shown.map(({ id, title, dir, cron, timeZone, nextAt, lastRun, problem }, index) => (
          <li key={id} className="flex flex-wrap items-center gap-x-3 gap-y-1 px-3 py-2">
            <div className="min-w-0 grow basis-64">
              <p className="truncate font-medium">{withoutCodes(title)}</p>
              <p className="text-quiet text-xs wrap-anywhere">
                {dir} · <code>{cron}</code> · {timeZone}
              </p>
              <p className="text-xs">
                {nextAt
                  ? t('next', {
                      at: format.dateTime(new Date(nextAt), { dateStyle: 'medium', timeStyle: 'short', timeZone }),
                    })
                  : t('isOff')}{' '}
                {lastRun && (
                  <Link href={`/runs/${lastRun}`} className="underline">
                    {t('lastRun')}
                  </Link>
                )}
              </p>
              {problem && <p className="text-warn text-xs wrap-anywhere">{withoutCodes(problem)}</p>}
            </div>
            <div className="flex flex-wrap">
              {(nextAt ? (['now', 'off'] as const) : (['on'] as const)).map((name) => (
                <Button
                  key={name}
                  variant="quiet"
                  disabled={action.isPending}
                  onClick={() => action.mutate({ id, name })}
                >
                  {t(name)}
                </Button>
              ))}
              <Button variant="quiet" disabled={edited?.id === id} onClick={() => setEdited(shown[index] ?? null)}>
                {t('edit')}
              </Button>
              <Button
                variant="quiet"
                disabled={action.isPending}
                onClick={() => confirm(t('confirmDelete')) && action.mutate({ id })}
              >
                {t('delete')}
              </Button>
            </div>
            {edited?.id === id && <ScheduleEditor schedule={edited} onClose={() => setEdited(null)} />}
          </li>
        ))}
      </ul>
    </Panel>
  );
}
