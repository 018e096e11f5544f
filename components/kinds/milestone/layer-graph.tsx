import { useRef, useState } from 'react';
import { useTranslations } from 'use-intl';
import type { PlannedJson } from '../../../lib/kinds/milestone/json.ts';
import { byLayer } from '../../../lib/kinds/milestone/wording.ts';
import { Button } from '../../ui/button.tsx';
import { EdgeLines } from './edge-lines.tsx';
import { type Editing, PlannedCard } from './planned-card.tsx';

const PAGE = 60;

/** A phase's tasks, a row for each layer. With `onChange`, a task can be left out or given another tier. */
export function LayerGraph({ tasks, ...editing }: { tasks: PlannedJson[] } & Editing) {
  const t = useTranslations('milestone');
  const frame = useRef<HTMLDivElement>(null);
  const [limit, setLimit] = useState(PAGE);
  const shown = tasks.toSorted((a, b) => a.layer - b.layer).slice(0, limit);
  return (
    <div className="overflow-x-auto rounded-lg border bg-sunken">
      <div ref={frame} className="relative grid gap-3 p-3 max-sm:grid-cols-1 sm:min-w-min sm:gap-10">
        <EdgeLines frame={frame} tasks={shown} />
        {byLayer(shown).map(([layer, cards]) => (
          <section
            key={layer}
            aria-label={t('layer', { layer })}
            className="relative flex gap-x-3 gap-y-1 max-sm:flex-col"
          >
            <h3 className="w-14 shrink-0 font-medium text-quiet text-xs sm:pt-2">{t('layer', { layer })}</h3>
            <ul className="flex grow justify-center gap-2 max-sm:flex-col">
              {cards.map((task) => (
                <PlannedCard key={task.key} task={task} {...editing} />
              ))}
            </ul>
          </section>
        ))}
        {tasks.length > limit && (
          <Button variant="quiet" onClick={() => setLimit(limit * 3)}>
            {t('more', { count: tasks.length - limit })}
          </Button>
        )}
      </div>
    </div>
  );
}
