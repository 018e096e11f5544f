import { useState } from 'react';
import { useTranslations } from 'use-intl';
import type { DesignJson } from '../../../lib/kinds/design/json.ts';
import type { RunJson } from '../../../lib/kinds/types.ts';
import { Notice } from '../../ui/notice.tsx';
import { Empty, Panel } from '../../ui/panel.tsx';
import { Warnings } from '../milestone/warnings.tsx';
import { Differences } from './differences.tsx';
import { Iterations } from './iterations.tsx';
import { SideBySide, Stacked } from './pictures.tsx';
import { RateBars } from './rate-bars.tsx';
import { RateChart } from './rate-chart.tsx';

const VIEWS = ['side', 'slider', 'overlay'] as const;
const cardClass = 'rounded-lg border bg-card p-3';

export function DesignView({ run, design }: { run: RunJson; design: DesignJson }) {
  const t = useTranslations('design');
  const [view, setView] = useState<(typeof VIEWS)[number]>('side');
  // A look at an earlier iteration ends when the run moves to another.
  const [picked, setPicked] = useState({ number: 0, at: -1 });
  const { iterations, current, rules, uncommitted } = design;
  const shown = iterations[picked.at === current ? picked.number : current];
  if (!shown) return run.finishedAt ? null : <Empty>{t('prechecking')}</Empty>;
  const { number, rates, problem, artifacts } = shown;
  const subject = uncommitted.join(', ');

  const views = (
    <div className="flex shrink-0 gap-1 rounded-lg border bg-sunken p-0.5">
      {VIEWS.map((name) => (
        <button
          key={name}
          type="button"
          aria-pressed={name === view}
          onClick={() => setView(name)}
          className="cursor-pointer rounded-md px-2.5 py-0.5 text-quiet aria-pressed:bg-card aria-pressed:text-ink aria-pressed:shadow-xs"
        >
          {t(`view.${name}`)}
        </button>
      ))}
    </div>
  );
  return (
    <>
      <Warnings warnings={subject ? [{ kind: 'uncommitted', subject, text: subject }] : []} />
      <Panel title={t('showing', { number })} aside={views}>
        {problem && <Notice title={t('notMeasured')}>{problem}</Notice>}
        {artifacts &&
          (view === 'side' ? (
            <SideBySide run={run.id} artifacts={artifacts} />
          ) : (
            <Stacked run={run.id} artifacts={artifacts} mode={view} />
          ))}
      </Panel>
      <div className="grid grid-cols-1 gap-5 lg:grid-cols-[2fr_2fr_3fr]">
        <Panel title={t('rates')}>
          <div className={`${cardClass} grid gap-3`}>
            {rates && <RateBars rates={rates} />}
            <p className="text-quiet text-xs">
              {rules.length > 0 ? t('rules', { files: rules.join(', ') }) : t('noRules')}
            </p>
          </div>
        </Panel>
        <Panel title={t('chart')}>
          <div className={cardClass}>
            <RateChart iterations={iterations} />
          </div>
        </Panel>
        <Panel title={t('iterations')}>
          <div className={cardClass}>
            <Iterations
              run={run}
              design={design}
              shown={number}
              onShow={(other) => setPicked({ number: other, at: current })}
            />
          </div>
        </Panel>
      </div>
      {artifacts && <Differences run={run.id} artifact={artifacts.comparison} />}
    </>
  );
}
