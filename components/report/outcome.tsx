import { Download } from 'lucide-react';
import { useLocale, useTranslations } from 'next-intl';
import { withoutCodes } from '../../lib/core/messages/terminal-codes.ts';
import type { RunJson } from '../../lib/kinds/types.ts';
import { quoted } from '../../lib/system/processes/quoted.ts';
import { useProject } from '../data/use-project.ts';
import { SCREENS, screensOf } from '../kinds/index.ts';
import { buttonClass } from '../ui/button.tsx';
import { useApply } from './apply.tsx';

export function Outcome({ run }: { run: RunJson }) {
  const t = useTranslations('report');
  const language = useLocale();
  const apply = useApply(run);
  const hasBranch = useProject(run).project?.hasBranch !== false;
  const { InOutcome, Findings, left: ownLeft } = screensOf(run);
  const left = [...run.shortfalls, ...run.closedFindings, ...run.remarks, ...(ownLeft?.(run) ?? [])];
  const canStart = run.applied?.ok && run.startCommands.length > 0;
  return (
    <section className="grid grid-cols-1 gap-3 rounded-lg border bg-card p-4">
      <div className="flex flex-wrap items-start gap-3">
        <div className="grow basis-72">
          <h2 className="font-semibold text-base">{run.headline}</h2>
          {run.agent === 'starter' && run.agentCalls > 0 && <p className="text-quiet">{t('starter')}</p>}
        </div>
        {run.canApply && hasBranch && apply.button}
        {canStart && SCREENS.map(({ name, Offer }) => Offer && <Offer key={name} run={run} />)}
        {hasBranch && (
          <a href={`/api/runs/${run.id}/project.zip`} download className={buttonClass('plain')}>
            {t('zip')}
          </a>
        )}
        <a href={`/api/runs/${run.id}/report.html?language=${language}`} download className={buttonClass('plain')}>
          {t('html')}
        </a>
        <a href={`/api/runs/${run.id}/report?language=${language}`} download className={buttonClass('primary')}>
          <Download aria-hidden className="size-4" />
          {t('download')}
        </a>
      </div>
      {Findings && <Findings run={run} />}
      {!Findings && left.length > 0 && (
        <ul className="list-disc pl-5 marker:text-warn">
          {[...new Set(left)].map((line) => (
            <li key={line}>{withoutCodes(line)}</li>
          ))}
        </ul>
      )}
      {run.risks.length > 0 && (
        <div>
          <h3 className="font-medium">{t('risks')}</h3>
          <ul className="list-disc pl-5 marker:text-warn">
            {[...new Set(run.risks.map(({ text }) => text))].map((line) => (
              <li key={line} className="wrap-anywhere">
                {withoutCodes(line)}
              </li>
            ))}
          </ul>
        </div>
      )}
      {apply.standing}
      <p className="flex flex-wrap items-baseline gap-x-3 gap-y-1">
        {canStart && <span className="text-quiet">{t('start')}</span>}
        <code className="select-all rounded bg-sunken px-2 py-1 text-xs">
          {canStart ? [`cd ${quoted(run.dir)}`, ...run.startCommands].join(' && ') : run.dir}
        </code>
      </p>
      {InOutcome && <InOutcome run={run} />}
    </section>
  );
}
