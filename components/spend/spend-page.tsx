import type { ReactNode } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import type { AgentName } from '../../lib/core/rules/settings.ts';
import type { SpendJson } from '../../lib/service/settings/spend.ts';
import { useSpend } from '../data/use-spend.ts';
import { DOLLARS } from '../i18n/formats.ts';
import { Figure } from '../ui/figure.tsx';
import { ErrorNotice } from '../ui/notice.tsx';
import { Empty, Panel } from '../ui/panel.tsx';
import { Table } from '../ui/table.tsx';
import { SpendingSettings } from './spending-settings.tsx';

/** A sum that leaves turns out is marked as the least that they cost. */
function Cost({ of: { costUsd, unpriced } }: { of: SpendJson['total'] }) {
  const [t, format] = [useTranslations(), useFormatter()];
  if (costUsd === null && unpriced > 0) return t('run.noCost');
  const cost = format.number(costUsd ?? 0, DOLLARS);
  return unpriced > 0 ? t('spend.atLeast', { cost }) : cost;
}

function Rows({
  by,
  rows,
  nameOf = String,
}: {
  by: 'day' | 'repository' | 'agent';
  rows: SpendJson['days'];
  nameOf?(name: string): ReactNode;
}) {
  const [t, format] = [useTranslations(), useFormatter()];
  return (
    <Table
      label={t(`spend.${by}`)}
      head={[t(`spend.${by}`), t('spend.turns'), t('run.tokens'), t('run.cost')]}
      className="[&_:is(td,th):not(:first-child)]:whitespace-nowrap [&_:is(td,th):not(:first-child)]:text-right"
    >
      {rows.map((row) => (
        <tr key={row.name}>
          <td className="w-1/2 font-medium">{nameOf(row.name)}</td>
          <td>{format.number(row.turns)}</td>
          <td>{format.number(row.tokens)}</td>
          <td>
            <Cost of={row} />
          </td>
        </tr>
      ))}
    </Table>
  );
}

const folder = (dir: string) => (
  <>
    {dir.split('/').at(-1)}
    <span className="block font-normal text-quiet text-xs wrap-anywhere">{dir}</span>
  </>
);

export function SpendPage() {
  const [t, format] = [useTranslations(), useFormatter()];
  const { data, error } = useSpend();
  if (!data) return <ErrorNotice error={error} />;
  const { today, total, limits, withoutCost } = data;
  const { usd, tokens } = limits.dailyCap;
  const agentName = (name: string) => t(`agent.${name as AgentName}.name`);
  return (
    <div className="mx-auto grid max-w-3xl grid-cols-1 gap-5">
      <h1 className="font-semibold text-xl tracking-tight">{t('shell.spend')}</h1>
      <ErrorNotice error={error} />
      <dl className="flex flex-wrap gap-x-8 gap-y-2 rounded-lg border bg-card p-4 text-base">
        <Figure label={t('spend.today')}>
          <Cost of={today} />
          {usd && ` / ${format.number(usd, DOLLARS)}`}
        </Figure>
        <Figure label={t('spend.tokensToday')}>
          {format.number(today.tokens)}
          {tokens && ` / ${format.number(tokens)}`}
        </Figure>
        <Figure label={t('spend.total')}>
          <Cost of={total} />
        </Figure>
        <Figure label={t('spend.tokensTotal')}>{format.number(total.tokens)}</Figure>
      </dl>
      <p className="-mt-3 text-quiet">{t('spend.withoutCost', { agents: withoutCost.map(agentName).join(', ') })}</p>
      <Panel title={t('spend.limits')}>
        <SpendingSettings saved={limits} timeZone={data.timeZone} />
      </Panel>
      {data.days.length === 0 ? (
        <Empty>{t('spend.empty')}</Empty>
      ) : (
        <>
          <Rows by="day" rows={data.days} />
          <Rows by="repository" rows={data.repositories} nameOf={folder} />
          <Rows by="agent" rows={data.agents} nameOf={agentName} />
        </>
      )}
    </div>
  );
}
