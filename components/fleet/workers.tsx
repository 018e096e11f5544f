import { useTranslations } from 'use-intl';
import { withoutCodes } from '../../lib/core/messages/terminal-codes.ts';
import type { FleetJson } from '../../lib/service/fleet/overview.ts';
import { Panel } from '../ui/panel.tsx';
import { Status } from '../ui/status.tsx';
import { Table } from '../ui/table.tsx';

type Worker = FleetJson['workers'][number];

const LOOKS = { ready: 'passed', draining: 'paused', disk_full: 'missing', lost: 'failed' } as const;

function Sandbox({ worker: { unconfined, agents, confinedAgents } }: { worker: Worker }) {
  const t = useTranslations();
  const open = agents.filter((agent) => !confinedAgents.includes(agent)).map((agent) => t(`agent.${agent}.name`));
  const remark = unconfined
    ? withoutCodes(unconfined)
    : open.length > 0 && t('fleet.except', { agents: open.join(', ') });
  return (
    <>
      <Status
        status={unconfined ? 'missing' : 'passed'}
        label={t(unconfined ? 'fleet.noSandbox' : 'fleet.sandboxOn')}
      />
      {remark && <p className="min-w-44 text-quiet text-xs">{remark}</p>}
    </>
  );
}

export function Workers({ workers }: { workers: Worker[] }) {
  const t = useTranslations();
  const head = (['name', 'state', 'slots', 'agents', 'sandbox'] as const).map((name) => t(`fleet.head.${name}`));
  return (
    <Panel title={t('fleet.workers')}>
      <Table label={t('fleet.workers')} head={head}>
        {workers.map((worker) => (
          <tr key={worker.id}>
            <td className="whitespace-nowrap">
              <span className="font-medium">{worker.name}</span>
              {worker.url && <p className="text-quiet text-xs">{t('fleet.serves', { url: worker.url })}</p>}
            </td>
            <td>
              <Status status={LOOKS[worker.state]} label={t(`fleet.state.${worker.state}`)} />
            </td>
            <td className="whitespace-nowrap tabular-nums">
              {worker.busy} / {worker.slots}
            </td>
            <td className="min-w-44">{worker.agents.map((agent) => t(`agent.${agent}.name`)).join(', ')}</td>
            <td>
              <Sandbox worker={worker} />
            </td>
          </tr>
        ))}
      </Table>
      <p className="mt-2 text-quiet text-xs">{t('fleet.addWorker')}</p>
    </Panel>
  );
}
