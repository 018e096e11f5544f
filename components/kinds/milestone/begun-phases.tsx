import { useTranslations } from 'use-intl';
import type { RunJson } from '../../../lib/kinds/types.ts';
import { LayerGraph } from './layer-graph.tsx';

/** The order of each phase that the run has begun. */
export function BegunPhases({ milestone }: { milestone: NonNullable<RunJson['milestone']> }) {
  const t = useTranslations('milestone');
  const withTasks = milestone.rounds.filter(({ tasks }) => tasks.length > 0);
  return withTasks.map(({ phase, tasks }) => (
    <details key={phase.id}>
      <summary className="w-fit cursor-pointer py-1 font-semibold">
        {t('layersOf', { number: phase.id, title: phase.title })}
      </summary>
      <div className="mt-2">
        <LayerGraph tasks={tasks} />
      </div>
    </details>
  ));
}
