import { TriangleAlert } from 'lucide-react';
import { useTranslations } from 'use-intl';
import type { InWords } from '../../../lib/core/messages/index.ts';
import type { Warning } from '../../../lib/kinds/milestone/schema.ts';

export function Warnings({ warnings }: { warnings: InWords<Warning>[] }) {
  const t = useTranslations('milestone.warning');
  if (warnings.length === 0) return null;
  return (
    <ul className="grid gap-1 rounded-lg border border-warn/50 bg-warn/5 px-3 py-2">
      {warnings.map(({ kind, subject, text }) => (
        <li key={text} className="flex gap-2">
          <TriangleAlert aria-hidden className="mt-0.5 size-4 shrink-0 text-warn" />
          {kind === 'tools' || kind === 'too_large' ? text : t(kind, { subject })}
        </li>
      ))}
    </ul>
  );
}
