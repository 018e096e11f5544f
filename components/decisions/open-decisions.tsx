import { useState } from 'react';
import type { RunJson } from '../../lib/engine/run-json.ts';
import { DecisionDialog } from './decision-dialog.tsx';
import { DecisionRow } from './decision-row.tsx';

/** A new decision opens its dialog. One that was put off stays on the page until it is answered. */
export function OpenDecisions({ run }: { run: RunJson }) {
  const [putOff, setPutOff] = useState<string[]>([]);
  const open = run.decisions.filter(({ status }) => status === 'open');
  const shown = open.find(({ id }) => !putOff.includes(id));
  const putOffAllBut = (id?: string) => setPutOff(open.map((decision) => decision.id).filter((other) => other !== id));
  return (
    <>
      {open.map((decision) => (
        <DecisionRow key={decision.id} decision={decision} onOpen={() => putOffAllBut(decision.id)} />
      ))}
      {shown && <DecisionDialog key={shown.id} decision={shown} onClose={() => putOffAllBut()} />}
    </>
  );
}
