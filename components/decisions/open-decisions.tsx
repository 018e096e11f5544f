import { useEffect, useRef, useState } from 'react';
import type { RunJson } from '../../lib/kinds/types.ts';
import { DecisionDialog } from './decision-dialog.tsx';
import { DecisionRow } from './decision-row.tsx';
import { oneForEachDialog } from './plan-questions.tsx';

const isOccupied = () => document.querySelector('dialog[open], :is(textarea, select, input):focus') !== null;

/** A new decision opens its dialog, unless that would take the keyboard from something. Its row stays until it is answered. */
export function OpenDecisions({ run }: { run: RunJson }) {
  const [opened, setOpened] = useState<string | null>(null);
  const seen = useRef(new Set<string>());
  const open = oneForEachDialog(run.decisions.filter(({ status }) => status === 'open'));
  const shown = open.find(({ id }) => id === opened);
  useEffect(() => {
    const fresh = open.filter(({ id }) => !seen.current.has(id));
    for (const { id } of fresh) seen.current.add(id);
    if (fresh[0] && !isOccupied()) setOpened(fresh[0].id);
  });
  return (
    <>
      <div aria-live="polite" className="grid grid-cols-1 gap-3 empty:hidden">
        {open.map((decision) => (
          <DecisionRow key={decision.id} decision={decision} onOpen={() => setOpened(decision.id)} />
        ))}
      </div>
      {shown && <DecisionDialog key={shown.id} decision={shown} onClose={() => setOpened(null)} />}
    </>
  );
}
