import { CircleHelp } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useState } from 'react';
import type { RunJson } from '../../lib/engine/run-json.ts';
import { Button } from '../ui/button.tsx';
import { DecisionDialog } from './decision-dialog.tsx';

/** A new decision opens its dialog. One that was put off stays on the page until it is answered. */
export function OpenDecisions({ run }: { run: RunJson }) {
  const t = useTranslations('decision');
  const [putOff, setPutOff] = useState<string[]>([]);
  const open = run.decisions.filter(({ status }) => status === 'open');
  const shown = open.find(({ id }) => !putOff.includes(id));
  const putOffAllBut = (id?: string) => setPutOff(open.map((decision) => decision.id).filter((other) => other !== id));
  return (
    <>
      {open.map(({ id, kind, task }) => (
        <div key={id} className="flex items-center gap-3 rounded-lg border border-warn/50 bg-warn/5 px-3 py-2">
          <CircleHelp aria-hidden className="size-4 shrink-0 text-warn" />
          <p className="grow font-medium">{t(`kind.${kind}`, { task: task ?? '' })}</p>
          <Button variant="primary" onClick={() => putOffAllBut(id)}>
            {t('open')}
          </Button>
        </div>
      ))}
      {shown && <DecisionDialog key={shown.id} decision={shown} onClose={() => putOffAllBut()} />}
    </>
  );
}
