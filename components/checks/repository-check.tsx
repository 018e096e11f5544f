import { useMutation } from '@tanstack/react-query';
import { useTranslations } from 'use-intl';
import type { CheckReport } from '../../lib/shared/api/checks.ts';
import { api } from '../data/api.ts';
import { Button } from '../ui/button.tsx';
import { ErrorNotice } from '../ui/notice.tsx';
import { Panel } from '../ui/panel.tsx';
import { Status } from '../ui/status.tsx';
import { type CheckRow, CheckTable } from './check-table.tsx';
import { EnvironmentTable } from './environment-table.tsx';
import { Refusals } from './refusals.tsx';

function Findings({ report, onSaved, onAllowed }: { report: CheckReport; onSaved?(): void; onAllowed(): void }) {
  const t = useTranslations('checks');
  const { ready, verdict, dir, environment, install, checks, skipped, problems, refused } = report;
  const check = checks.flatMap(({ command, works }) => (works ? command : []));
  const save = useMutation({
    mutationFn: () => api<{ path: string }>('/checks/save', { body: { dir, check } }),
    onSuccess: onSaved,
  });
  const rows: CheckRow[] = [
    ...(install ? [{ ...install, source: t('install'), standing: install.ok ? 'passed' : 'failed' } as const] : []),
    ...checks.map(
      (one): CheckRow => ({
        ...one,
        standing: install?.ok === false ? 'skipped' : one.ok ? 'passed' : 'failed',
        remark: one.passed > 0 ? t('passed', { count: one.passed }) : undefined,
      }),
    ),
    ...skipped.map((one): CheckRow => ({ ...one, standing: 'skipped', remark: t(`why.${one.why}`) })),
  ];
  return (
    <div className="grid grid-cols-1 gap-2">
      <div role="status" className="flex flex-wrap items-center justify-between gap-2">
        <Status status={ready ? 'passed' : 'weak'} label={t(ready ? 'ready' : 'notReady')} />
        {save.data ? (
          <span className="text-quiet text-xs wrap-anywhere">{t('saved', save.data)}</span>
        ) : (
          check.length > 0 && (
            <Button disabled={save.isPending} onClick={() => save.mutate()}>
              {t('save')}
            </Button>
          )
        )}
      </div>
      <p className="text-quiet">{verdict}</p>
      {problems.map((problem) => (
        <p key={problem} className="text-warn">
          {problem}
        </p>
      ))}
      <Refusals dir={dir} refused={refused} onAllowed={refused.length === 1 ? onAllowed : undefined} />
      {rows.length > 0 && <CheckTable rows={rows} />}
      {environment.length > 0 && <EnvironmentTable parts={environment} />}
      <ErrorNotice error={save.error} />
    </div>
  );
}

export function RepositoryCheck({ where, onSaved }: { where: { dir: string } | { url: string }; onSaved?(): void }) {
  const t = useTranslations('checks');
  const { data, error, isPending, mutate } = useMutation({
    mutationFn: () => api<CheckReport>('/checks', { body: where }),
  });
  const button = (
    <Button disabled={isPending} onClick={() => mutate()}>
      {t('run')}
    </Button>
  );
  return (
    <Panel title={t('title')} aside={button}>
      {isPending ? (
        <Status status="running" label={t('running')} />
      ) : data ? (
        <Findings report={data} onSaved={onSaved} onAllowed={() => mutate()} />
      ) : (
        <p className="text-quiet">{t('lead')}</p>
      )}
      <ErrorNotice error={error} />
    </Panel>
  );
}
