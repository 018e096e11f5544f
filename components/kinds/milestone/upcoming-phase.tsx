import { useTranslations } from 'use-intl';
import { useRunOf } from '../../data/use-run.ts';
import { PURPOSES } from './documents.tsx';
import { ForPeople } from './for-people.tsx';
import { LayerGraph } from './layer-graph.tsx';
import type { Editing } from './planned-card.tsx';
import { Warnings } from './warnings.tsx';

/** The phase that a decision asks about. */
export function UpcomingPhase({ decision, ...editing }: { decision: string } & Editing) {
  const t = useTranslations('milestone');
  const data = useRunOf(decision);
  if (!data?.milestone?.upcoming) return null;
  const { upcoming, all, missing, warnings } = data.milestone;
  return (
    <div className="grid grid-cols-1 gap-2">
      <p className="font-medium">{t('phase', { number: upcoming.phase.id, title: upcoming.phase.title })}</p>
      {all && <p className="text-quiet">{t('all')}</p>}
      <LayerGraph tasks={upcoming.tasks} isAll={all} {...editing} />
      <ForPeople items={upcoming.forPeople} />
      <Warnings warnings={warnings} />
      {missing.map((name) => (
        <p key={name} className="text-quiet text-xs">
          <code>{name}</code> · {t('missing')} · {t(`purpose.${PURPOSES[name]}`)}
        </p>
      ))}
    </div>
  );
}
