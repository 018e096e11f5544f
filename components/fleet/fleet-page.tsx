import { useTranslations } from 'use-intl';
import type { AgentName } from '../../lib/core/rules/settings.ts';
import type { FleetJson } from '../../lib/service/fleet/overview.ts';
import { useRoute } from '../data/api.ts';
import { ErrorNotice } from '../ui/notice.tsx';
import { FleetAgents } from './fleet-agents.tsx';
import { Queue } from './queue.tsx';
import { Workers } from './workers.tsx';

/** Leaves out what says nothing: the agents of a worker without slots, and the two that any machine has, unless in use. */
function withTellingAgents(fleet: FleetJson): FleetJson {
  const used = new Set([...fleet.jobs, ...fleet.pauses].map(({ agent }) => agent));
  const tells = (agent: AgentName) => used.has(agent) || (agent !== 'acp' && agent !== 'command');
  const workers = fleet.workers.map((one) => ({ ...one, agents: one.slots > 0 ? one.agents.filter(tells) : [] }));
  return { ...fleet, workers };
}

export function FleetPage() {
  const t = useTranslations('fleet');
  const { data, error } = useRoute<FleetJson>(['fleet'], '/fleet', {
    select: withTellingAgents,
    refetchInterval: 2000,
  });
  return (
    <div className="grid grid-cols-1 gap-5">
      <h1 className="font-semibold text-xl tracking-tight">{t('title')}</h1>
      <ErrorNotice error={error} />
      {data && (
        <>
          <Workers workers={data.workers} />
          <FleetAgents fleet={data} />
          <Queue fleet={data} />
        </>
      )}
    </div>
  );
}
