import { useQuery } from '@tanstack/react-query';
import { useTranslations } from 'next-intl';
import type { RunJson } from '../../lib/engine/run-json.ts';
import { api } from '../data/api.ts';
import { PURPOSES } from './documents.tsx';
import { LayerGraph } from './layer-graph.tsx';
import type { Editing } from './planned-card.tsx';
import { Warnings } from './warnings.tsx';

/** The phase that a decision asks about. The inbox has only the decision, so its run is read here. */
export function UpcomingPhase({ decision, ...editing }: { decision: string } & Editing) {
  const t = useTranslations('milestone');
  const id = decision.replace(/-d\d+$/, '');
  const { data } = useQuery({ queryKey: ['upcoming', decision], queryFn: () => api<RunJson>(`/runs/${id}`) });
  if (!data?.milestone?.upcoming) return null;
  const { upcoming, all, missing, warnings } = data.milestone;
  return (
    <div className="grid grid-cols-1 gap-2">
      <p className="font-medium">{t('phase', { number: upcoming.phase.id, title: upcoming.phase.title })}</p>
      {all && <p className="text-quiet">{t('all')}</p>}
      <LayerGraph tasks={upcoming.tasks} {...editing} />
      <Warnings warnings={warnings} />
      {missing.map((name) => (
        <p key={name} className="text-quiet text-xs">
          <code>{name}</code> · {t('missing')} · {t(`purpose.${PURPOSES[name]}`)}
        </p>
      ))}
    </div>
  );
}
