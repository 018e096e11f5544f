import { useMutation, useQueryClient } from '@tanstack/react-query';
import { useTranslations } from 'use-intl';
import type { FleetJson } from '../../lib/service/fleet/overview.ts';
import { WaitReason } from '../board/wait-reason.tsx';
import { api } from '../data/api.ts';
import { Button } from '../ui/button.tsx';
import { ErrorNotice } from '../ui/notice.tsx';
import { Panel } from '../ui/panel.tsx';
import { Status } from '../ui/status.tsx';
import { Table } from '../ui/table.tsx';

function Pause({ pause: { account, reason, until } }: { pause: FleetJson['pauses'][number] }) {
  const t = useTranslations('fleet');
  const queries = useQueryClient();
  const lift = useMutation({
    mutationFn: () => api<FleetJson>(`/fleet/pauses/${account}`, { method: 'DELETE' }),
    onSuccess: (fleet) => queries.setQueryData(['fleet'], fleet),
  });
  return (
    <div className="flex min-w-56 flex-wrap items-center gap-x-3 gap-y-1">
      <Status status="paused" />
      <span className="grow">
        <WaitReason wait={{ kind: 'agent', reason, until }} />
      </span>
      <Button disabled={lift.isPending} onClick={() => lift.mutate()}>
        {t('lift')}
      </Button>
      <ErrorNotice error={lift.error} />
    </div>
  );
}

export function FleetAgents({ fleet: { agents, pauses, workers, jobs } }: { fleet: FleetJson }) {
  const t = useTranslations();
  const offered = new Set(workers.flatMap((worker) => (worker.state === 'lost' ? [] : worker.agents)));
  const wanted = new Set([...pauses, ...jobs].map(({ agent }) => agent));
  const head = (['agent', 'turns', 'limit', 'state'] as const).map((name) => t(`fleet.head.${name}`));
  return (
    <Panel title={t('fleet.head.agents')}>
      <Table label={t('fleet.head.agents')} head={head} className="[&_tr>td]:align-middle">
        {agents
          .filter(({ name }) => offered.has(name) || wanted.has(name))
          .map(({ name, running, limit }) => {
            const own = pauses.filter(({ agent }) => agent === name);
            return (
              <tr key={name}>
                <td className="whitespace-nowrap font-medium">{t(`agent.${name}.name`)}</td>
                <td className="tabular-nums">{running}</td>
                <td className="tabular-nums">{limit ?? t('fleet.noLimit')}</td>
                <td className="space-y-1">
                  {own.map((pause) => (
                    <Pause key={pause.account} pause={pause} />
                  ))}
                  {own.length === 0 &&
                    (offered.has(name) ? (
                      <Status status="passed" label={t('fleet.state.ready')} />
                    ) : (
                      <Status status="missing" label={t('fleet.waitsFor.no_agent')} />
                    ))}
                </td>
              </tr>
            );
          })}
      </Table>
    </Panel>
  );
}
