import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLocale, useTranslations } from 'use-intl';
import { withoutCodes } from '../../lib/core/messages/terminal-codes.ts';
import type { RunJson } from '../../lib/kinds/types.ts';
import { quoted } from '../../lib/system/processes/quoted.ts';
import { usePush } from '../afterwards/push.tsx';
import { useProject } from '../data/use-project.ts';
import { SCREENS, screensOf } from '../kinds/index.ts';
import { buttonClass } from '../ui/button.tsx';
import { ErrorNotice } from '../ui/notice.tsx';
import { useApply } from './apply.tsx';

/** For a run without a review. */
function WhatIsLeft({ run }: { run: RunJson }) {
  const t = useTranslations('report');
  const left = [...run.shortfalls, ...run.closedFindings, ...run.remarks, ...(screensOf(run).left?.(run) ?? [])];
  return (
    <>
      {left.length > 0 && (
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
    </>
  );
}

function Downloads({ run, hasBranch }: { run: RunJson; hasBranch: boolean }) {
  const [t, language] = [useTranslations('report'), useLocale()];
  const [others, main] = run.review ? (['quiet', 'quiet'] as const) : (['plain', 'primary'] as const);
  return (
    <>
      {hasBranch && (
        <a href={`/api/runs/${run.id}/project.zip`} download className={buttonClass(others)}>
          {t('zip')}
        </a>
      )}
      <a href={`/api/runs/${run.id}/report.html?language=${language}`} download className={buttonClass(others)}>
        {t('html')}
      </a>
      <a href={`/api/runs/${run.id}/report?language=${language}`} download className={buttonClass(main)}>
        <Download aria-hidden className="size-4" />
        {t('download')}
      </a>
    </>
  );
}

/** The verdict, with the next step beside it. `children` are the sections of a review. */
export function Outcome({ run, children }: { run: RunJson; children?: ReactNode }) {
  const t = useTranslations('report');
  const { project } = useProject(run);
  const push = usePush(run);
  const apply = useApply(run, Boolean(run.review && project) && !push.leads);
  const hasBranch = project?.hasBranch !== false;
  const { InOutcome, Findings } = screensOf(run);
  const canStart = run.applied?.ok && run.startCommands.length > 0;
  const downloads = <Downloads run={run} hasBranch={hasBranch} />;
  return (
    <section className="grid grid-cols-1 gap-3 rounded-lg border bg-card p-4">
      <div className="flex flex-wrap items-start gap-3">
        <div className="grow basis-72">
          <h2 className="font-semibold text-base">{run.headline}</h2>
          {run.agent === 'starter' && run.agentCalls > 0 && <p className="text-quiet">{t('starter')}</p>}
        </div>
        {run.canApply && hasBranch && apply.button}
        {push.buttons}
        {canStart && SCREENS.map(({ name, Offer }) => Offer && <Offer key={name} run={run} />)}
        {!run.review && downloads}
      </div>
      {apply.standing}
      <ErrorNotice error={push.error} />
      {children ?? (Findings ? <Findings run={run} /> : <WhatIsLeft run={run} />)}
      {InOutcome && <InOutcome run={run} />}
      <div className="flex flex-wrap items-center gap-x-1 gap-y-1">
        {canStart && <span className="mr-2 text-quiet">{t('start')}</span>}
        <code className="mr-auto select-all rounded bg-sunken px-2 py-1 text-xs">
          {canStart ? [`cd ${quoted(run.dir)}`, ...run.startCommands].join(' && ') : run.dir}
        </code>
        {run.review && downloads}
      </div>
    </section>
  );
}
