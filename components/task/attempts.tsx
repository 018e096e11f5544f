import { useQuery } from '@tanstack/react-query';
import { useFormatter, useTranslations } from 'use-intl';
import { withoutCodes } from '../../lib/core/messages/terminal-codes.ts';
import type { EventJson } from '../../lib/kinds/types.ts';
import type { AttemptJson, TaskJson } from '../../lib/shared/api/run.ts';
import { artifactText } from '../data/api.ts';
import { CLOCK, DOLLARS } from '../i18n/formats.ts';
import { Elapsed } from '../ui/elapsed.tsx';
import { ErrorNotice } from '../ui/notice.tsx';
import { Output } from '../ui/output.tsx';
import { Empty } from '../ui/panel.tsx';
import { Status } from '../ui/status.tsx';
import { Tabs } from '../ui/tabs.tsx';
import { attemptsIn, type Fact, FactRow } from './attempt-facts.tsx';

const STATUSES = { landed: 'completed', failed: 'failed', stopped: 'cancelled' } as const;

function Figures({ attempt: { outcome, agent, usage, startedAt, endedAt, commit } }: { attempt: AttemptJson }) {
  const [t, format] = [useTranslations(), useFormatter()];
  const tokens = usage ? usage.inputTokens + usage.outputTokens : 0;
  return (
    <p className="flex flex-wrap items-center gap-x-3 gap-y-1 text-quiet">
      {outcome && <Status status={STATUSES[outcome]} label={t(`task.outcome.${outcome}`)} />}
      {agent && <span>{t(`agent.${agent}.name`)}</span>}
      {startedAt && <time dateTime={startedAt}>{format.dateTime(new Date(startedAt), CLOCK)}</time>}
      {startedAt && <Elapsed from={startedAt} to={endedAt} />}
      {tokens > 0 && <span>{t('task.tokens', { tokens: format.number(tokens) })}</span>}
      {usage?.costUsd ? <span>{format.number(usage.costUsd, DOLLARS)}</span> : null}
      {commit && <code className="text-xs">{commit.slice(0, 8)}</code>}
    </p>
  );
}

function KeptDiff({ run, name }: { run: string; name: string }) {
  const t = useTranslations('task');
  const { data, error } = useQuery({
    queryKey: ['artifact', run, name],
    queryFn: () => artifactText(run, name),
    staleTime: Infinity,
  });
  return (
    <>
      <h3 className="font-semibold">{t('itsDiff')}</h3>
      {data ? <Output text={data} /> : <ErrorNotice error={error} />}
    </>
  );
}

interface Shown {
  run: string;
  number: number;
  /** A judge can take a turn before the first attempt has a record. */
  attempt?: AttemptJson;
  facts: Fact[];
  /** Why the attempt before it failed. */
  cause?: string;
}

function AttemptView({ run, number, attempt, facts, cause }: Shown) {
  const t = useTranslations('board');
  const hasOutput = facts.some((fact) => fact.type === 'check' && !fact.ok);
  const details = facts.flatMap((fact) => (fact.type === 'attempt.failed' && fact.detail && !hasOutput ? [fact] : []));
  return (
    <section aria-label={t('attempt', { number })} className="grid grid-cols-1 gap-1.5 rounded-lg border bg-card p-3">
      {attempt && <Figures attempt={attempt} />}
      {cause && <p className="text-warn">{t('retrying', { reason: withoutCodes(cause) })}</p>}
      {facts.map((fact) => (
        <FactRow key={fact.seq} fact={fact} />
      ))}
      {details.map(({ seq, detail }) => (
        <Output key={seq} text={detail} />
      ))}
      {attempt?.leftOut.map((text) => (
        <p key={text} className="break-words text-warn">
          {text}
        </p>
      ))}
      {attempt?.diff && <KeptDiff run={run} name={attempt.diff} />}
    </section>
  );
}

export function Attempts({ run, events, task }: { run: string; events: EventJson[]; task: TaskJson }) {
  const t = useTranslations();
  const facts = attemptsIn(events, task.key);
  const numbers = [...new Set([...task.history.map(({ number }) => number), ...facts.keys()])].sort((a, b) => a - b);
  if (numbers.length === 0) return <Empty>{t('task.noAttempt')}</Empty>;
  const tabs = numbers.map((number) => ({
    name: String(number),
    label: t('board.attempt', { number }),
    render: () => (
      <AttemptView
        run={run}
        number={number}
        attempt={task.history.find((one) => one.number === number)}
        facts={facts.get(number) ?? []}
        cause={facts.get(number - 1)?.findLast((fact) => fact.type === 'attempt.failed')?.summary}
      />
    ),
  }));
  return <Tabs label={t('task.attemptTabs')} tabs={tabs} fallback="last" />;
}
