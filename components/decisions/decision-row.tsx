import { CircleHelp } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { DecisionJson } from '../../lib/kinds/types.ts';
import { Button } from '../ui/button.tsx';
import { useDecisionTitle } from './use-title.ts';

export function DecisionRow({
  decision,
  onOpen,
  children,
}: {
  decision: DecisionJson;
  onOpen(): void;
  children?: ReactNode;
}) {
  const [t, titleOf] = [useTranslations('decision'), useDecisionTitle()];
  return (
    <div className="flex items-center gap-3 rounded-lg border border-warn/50 bg-warn/5 px-3 py-2">
      <CircleHelp aria-hidden className="size-4 shrink-0 text-warn" />
      <div className="min-w-0 grow">
        <p className="font-medium wrap-anywhere">{titleOf(decision)}</p>
        {children}
      </div>
      <Button variant="primary" onClick={onOpen}>
        {t('open')}
      </Button>
    </div>
  );
}
