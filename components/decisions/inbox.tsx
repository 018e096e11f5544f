import { useState } from 'react';
import { useTranslations } from 'use-intl';
import { Link } from 'wouter';
import { withoutCodes } from '../../lib/core/messages/terminal-codes.ts';
import { useInbox } from '../data/use-inbox.ts';
import { useSchedules } from '../data/use-schedules.ts';
import { Schedules } from '../schedules/schedules.tsx';
import { ErrorNotice } from '../ui/notice.tsx';
import { Empty } from '../ui/panel.tsx';
import { DecisionDialog } from './decision-dialog.tsx';
import { DecisionRow } from './decision-row.tsx';
import { oneForEachDialog } from './plan-questions.tsx';

export function Inbox() {
  const t = useTranslations('inbox');
  const { data, error } = useInbox();
  const { failing } = useSchedules();
  const [opened, setOpened] = useState<string | null>(null);
  const shown = data?.decisions.find(({ id }) => id === opened);
  return (
    <div className="mx-auto grid max-w-3xl grid-cols-1 gap-3">
      <h1 className="font-semibold text-xl tracking-tight">{t('title')}</h1>
      <ErrorNotice error={error} />
      {data?.decisions.length === 0 && failing.length === 0 && <Empty>{t('empty')}</Empty>}
      {oneForEachDialog(data?.decisions ?? []).map((decision) => (
        <DecisionRow key={decision.id} decision={decision} onOpen={() => setOpened(decision.id)}>
          <Link
            href={`/runs/${decision.run.id}`}
            className="block truncate text-quiet underline-offset-2 hover:underline"
          >
            {withoutCodes(decision.run.description)}
          </Link>
          <code className="block truncate text-quiet text-xs">{decision.run.dir}</code>
        </DecisionRow>
      ))}
      <Schedules which="failing" />
      {shown && <DecisionDialog key={shown.id} decision={shown} onClose={() => setOpened(null)} />}
    </div>
  );
}
