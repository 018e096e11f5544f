'use client';

import { WifiOff } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useState } from 'react';
import { Activity } from '../activity/activity.tsx';
import { Board } from '../board/board.tsx';
import { useRun } from '../data/use-run.ts';
import { OpenDecisions } from '../decisions/open-decisions.tsx';
import { DesignView } from '../design/design-view.tsx';
import { Rounds } from '../milestone/rounds.tsx';
import { Evidence } from '../report/evidence.tsx';
import { Outcome } from '../report/outcome.tsx';
import { Scenarios } from '../report/scenarios.tsx';
import { TestChanges } from '../report/test-changes.tsx';
import { ErrorNotice, Notice } from '../ui/notice.tsx';
import { Phases } from './phases.tsx';
import { RunHeader } from './run-header.tsx';

export function RunPage({ id }: { id: string }) {
  const t = useTranslations('run');
  const { run, error, events, offline } = useRun(id);
  const [task, setTask] = useState<string | null>(null);
  if (!run) return error ? <ErrorNotice error={error} /> : <p className="text-quiet">{t('loading')}</p>;
  return (
    <div className="grid grid-cols-1 gap-5">
      {offline && (
        <p
          role="status"
          className="-translate-x-1/2 fixed top-2 left-1/2 z-10 flex items-center gap-2 whitespace-nowrap rounded-full border border-warn bg-card px-3 py-1 text-warn shadow"
        >
          <WifiOff aria-hidden className="size-4" />
          {t('offline')}
        </p>
      )}
      <RunHeader run={run} />
      {!run.design && <Phases run={run} />}
      {run.halt && <Notice title={t('halted')}>{run.halt}</Notice>}
      <OpenDecisions run={run} />
      {run.finishedAt && <Outcome run={run} />}
      {run.design && <DesignView run={run} design={run.design} />}
      {(!run.design || run.tasks.length > 0) && <Board run={run} selected={task} onSelect={setTask} />}
      {run.milestone && <Rounds milestone={run.milestone} />}
      {run.tests.evidence.length > 0 && <Evidence run={run} />}
      {run.tests.scenarios.length > 0 && <Scenarios run={run} />}
      {run.tests.changes.length > 0 && <TestChanges run={run} />}
      <Activity events={events} task={task} onShowAll={() => setTask(null)} />
    </div>
  );
}
