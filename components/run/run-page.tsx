import { useEffect, useState } from 'react';
import { useTranslations } from 'use-intl';
import { Link } from 'wouter';
import { withoutCodes } from '../../lib/core/messages/terminal-codes.ts';
import { Log } from '../activity/log.tsx';
import { Afterwards } from '../afterwards/afterwards.tsx';
import { FollowUp, useFollowUpText } from '../afterwards/follow-up.tsx';
import { Preview } from '../afterwards/preview.tsx';
import { Board } from '../board/board.tsx';
import { tasksOf } from '../board/task-title.tsx';
import { Refusals } from '../checks/refusals.tsx';
import { RunChecks } from '../checks/run-checks.tsx';
import { useRun } from '../data/use-run.ts';
import { OpenDecisions } from '../decisions/open-decisions.tsx';
import { screensOf } from '../kinds/index.ts';
import { PlanView } from '../plan/plan-view.tsx';
import { Evidence } from '../report/evidence.tsx';
import { Outcome } from '../report/outcome.tsx';
import { Scenarios } from '../report/scenarios.tsx';
import { TestChanges } from '../report/test-changes.tsx';
import { Review } from '../review/review.tsx';
import { ConnectionLost } from '../shell/connection-lost.tsx';
import { TaskPanel } from '../task/task-panel.tsx';
import { ErrorNotice } from '../ui/notice.tsx';
import { Panel } from '../ui/panel.tsx';
import { Tabs } from '../ui/tabs.tsx';
import { AtWork } from './at-work.tsx';
import { Costs } from './costs.tsx';
import { TaskGraph } from './graph.tsx';
import { Hindrance } from './hindrance.tsx';
import { Phases } from './phases.tsx';
import { RunHeader } from './run-header.tsx';
import { Takeovers } from './takeovers.tsx';
import { Timeline } from './timeline.tsx';

function WaitsItsTurn({ run }: { run: string }) {
  const t = useTranslations('run');
  return (
    <p role="status" className="text-quiet">
      {t('waitsItsTurn')}{' '}
      <Link href={`/runs/${run}`} className="text-accent underline">
        {t('seeEarlier')}
      </Link>
    </p>
  );
}

export function RunPage({ id }: { id: string }) {
  const t = useTranslations();

  const { run, error, events, offline } = useRun(id);
  const [opened, onOpen] = useState<string | null>(null);
  const [followUp, setFollowUp] = useFollowUpText(id);
  const title = run && `${t(`status.${run.result ?? run.status}`)} · ${withoutCodes(run.description.slice(0, 60))}`;
  useEffect(() => {
    if (title) document.title = title;
    return () => void Object.assign(document, { title: 'Zeus' });
  }, [title]);
  if (!run) return error ? <ErrorNotice error={error} /> : <p className="text-quiet">{t('run.loading')}</p>;

  const { review } = run;
  const task = tasksOf(run).find(({ key }) => key === opened);
  const views = {
    board: () => <Board run={run} onOpen={onOpen} />,
    graph: () => <TaskGraph run={run} onOpen={onOpen} />,
    timeline: () => <Timeline run={run} events={events} onOpen={onOpen} />,
    costs: () => <Costs run={run} onOpen={onOpen} />,
    plan: () => <PlanView run={run.id} isLive={!run.settled} />,
  };
  const { isStepwise, isPlain, isBrief, Above, Below } = screensOf(run);
  const names =
    isStepwise || isPlain?.(run)
      ? (['board', 'timeline', 'costs'] as const)
      : (Object.keys(views) as (keyof typeof views)[]);
  return (
    <div className="grid grid-cols-1 gap-5">
      {offline && <ConnectionLost />}
      <RunHeader run={run} />
      {!isStepwise && !review && <Phases run={run} />}
      {!run.finishedAt && <AtWork run={run} />}
      <Hindrance run={run} />
      <Takeovers run={run} />
      {run.waitsFor && <WaitsItsTurn run={run.waitsFor} />}
      <Refusals dir={run.dir} refused={run.refused} />
      <OpenDecisions run={run} />
      {review && <Review run={run} review={review} />}
      {run.finishedAt && !review && <Outcome run={run} />}
      {run.finishedAt && !review && run.settled && <Afterwards run={run} />}
      {!run.finishedAt && run.canStart && (
        <div className="flex flex-wrap items-center gap-2">
          <Preview run={run} />
        </div>
      )}
      {Above && <Above run={run} onOpen={onOpen} />}
      {(!isStepwise || run.tasks.length > 0) && !isBrief?.(run) && (
        <Tabs
          label={t('run.views')}
          tabs={names.map((name) => ({ name, label: t(`run.view.${name}`), render: views[name] }))}
        />
      )}
      {!run.finishedAt && run.canFollowUp && <FollowUp run={run} />}
      {Below && <Below run={run} />}
      {!review && run.tests.evidence.length > 0 && <Evidence run={run} />}
      {run.checks.length > 0 && <RunChecks run={run} />}
      {run.tests.scenarios.length > 0 && <Scenarios run={run} />}
      {run.tests.changes.length > 0 && <TestChanges run={run} />}
      <Panel title={t('activity.title')}>
        <Log label={t('activity.title')} events={events} className="h-96" />
      </Panel>
      {task && (
        <TaskPanel
          key={task.key}
          run={run}
          task={task}
          events={events}
          onClose={() => onOpen(null)}
          onFollowUp={(text) => setFollowUp(`${followUp}\n${text}`.trim())}
        />
      )}
    </div>
  );
}
