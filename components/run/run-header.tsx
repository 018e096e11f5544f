import { Pause, Play } from 'lucide-react';
import { useFormatter, useTranslations } from 'use-intl';
import { Link } from 'wouter';
import { withoutCodes } from '../../lib/core/messages/terminal-codes.ts';
import type { RunJson } from '../../lib/kinds/types.ts';
import { useProject } from '../data/use-project.ts';
import { useRunAction } from '../data/use-run.ts';
import { DOLLARS } from '../i18n/formats.ts';
import { screensOf } from '../kinds/index.ts';
import { Button } from '../ui/button.tsx';
import { Elapsed } from '../ui/elapsed.tsx';
import { Figure } from '../ui/figure.tsx';
import { ErrorNotice } from '../ui/notice.tsx';
import { Status } from '../ui/status.tsx';

export function RunHeader({ run }: { run: RunJson }) {
  const t = useTranslations();
  const format = useFormatter();
  const action = useRunAction();
  const act = (name: string) => action.mutate({ path: `/runs/${run.id}/${name}` });
  const { inputTokens, outputTokens, costUsd } = run.usage;
  const { usd, tokens } = run.budget;
  const hasBranch = useProject(run).project?.hasBranch !== false;
  const paused = run.status === 'paused';
  const Toggle = paused ? Play : Pause;
  const isBrief = screensOf(run).isBrief?.(run);
  const noCost = t(run.agent === 'starter' ? 'run.noModel' : 'run.noCost');
  return (
    <div className="grid grid-cols-1 gap-3">
      <div className="flex flex-wrap items-center gap-x-8 gap-y-3">
        <div className="min-w-0 grow basis-80">
          <h1 className="line-clamp-2 font-semibold text-xl tracking-tight">
            {withoutCodes(run.description.slice(0, 400))}
          </h1>
          <p className="mt-1 flex flex-wrap items-center gap-x-3 text-quiet">
            <span data-testid="run-status" className="flex" aria-live="polite">
              <Status status={run.result ?? run.status} />
            </span>
            {(!isBrief || run.agentCalls > 0) && <span>{t(`agent.${run.agent}.name`)}</span>}
            {run.startCommands.length === 0 && (
              <Link href={`/repository?${new URLSearchParams({ dir: run.dir })}`} className="text-accent underline">
                {run.dir.split('/').at(-1)}
              </Link>
            )}
            {hasBranch && !isBrief && <code className="text-xs">{run.branch}</code>}
            {run.followsUp.length > 0 && (
              <span className="max-w-80 truncate">
                {t('run.followsUp', { description: withoutCodes(run.followsUp.at(-1) ?? '').slice(0, 200) })}
              </span>
            )}
          </p>
        </div>
        <dl className="flex flex-wrap gap-x-5 gap-y-2">
          <Figure label={t('run.time')}>
            <Elapsed from={run.startedAt} to={run.finishedAt} />
          </Figure>
          {!isBrief && (
            <Figure label={t('run.tasks')}>
              {run.tasks.filter(({ status }) => status === 'completed').length} / {run.tasks.length}
            </Figure>
          )}
          <Figure label={t('run.tokens')}>
            {format.number(inputTokens + outputTokens, { notation: 'compact' })}
            {tokens && ` / ${format.number(tokens, { notation: 'compact' })}`}
          </Figure>
          <Figure label={t('run.cost')}>
            {costUsd === null ? noCost : format.number(costUsd, DOLLARS)}
            {usd && ` / ${format.number(usd, DOLLARS)}`}
          </Figure>
        </dl>
        {!run.finishedAt && (
          <div className="flex gap-2">
            <Button
              variant={paused ? 'primary' : 'plain'}
              disabled={action.isPending}
              onClick={() => act(paused ? 'resume' : 'pause')}
            >
              <Toggle aria-hidden className="size-3.5" />
              {t(paused ? 'run.resume' : 'run.pause')}
            </Button>
            <Button variant="quiet" onClick={() => confirm(t('run.confirmCancel')) && act('cancel')}>
              {t('run.cancel')}
            </Button>
          </div>
        )}
      </div>
      <ErrorNotice error={action.error} />
    </div>
  );
}
