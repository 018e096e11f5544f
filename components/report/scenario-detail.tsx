import { useQuery } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { withoutCodes } from '../../lib/core/messages/terminal-codes.ts';
import type { RunJson } from '../../lib/kinds/types.ts';
import type { ScenarioJson } from '../../lib/shared/api/tests.ts';
import { artifactUrl } from '../data/api.ts';
import { buttonClass } from '../ui/button.tsx';
import { Drawer } from '../ui/drawer.tsx';
import { Output } from '../ui/output.tsx';
import { Status } from '../ui/status.tsx';

const Part = ({ title, children }: { title: string; children: ReactNode }) => (
  <section aria-label={title} className="grid grid-cols-1 gap-1.5">
    <h3 className="font-medium">{title}</h3>
    {children}
  </section>
);

function TextArtifact({ title, url }: { title: string; url: string }) {
  const { data = '' } = useQuery({ queryKey: ['artifact', url], queryFn: async () => (await fetch(url)).text() });
  return (
    <Part title={title}>
      <Output text={data} />
    </Part>
  );
}

export function ScenarioDetail({ run, scenario, onClose }: { run: RunJson; scenario: ScenarioJson; onClose(): void }) {
  const t = useTranslations('evidence');
  const { id, title, status, flaky, tests, weakness, error, faults, requests, screenshot, snapshot, trace } = scenario;
  const texts = { error: error ?? '', faults: faults.join('\n'), requests: requests.join('\n') };
  return (
    <Drawer title={`${id} ${title}`} onClose={onClose}>
      <div className="flex flex-wrap items-center gap-x-3 gap-y-2">
        <Status status={flaky ? 'flaky' : status} />
        <code className="grow text-quiet text-xs">{tests.join(', ')}</code>
        {trace && (
          <a href={artifactUrl(run.id, trace)} download className={buttonClass('plain')}>
            <Download aria-hidden className="size-4" />
            {t('trace')}
          </a>
        )}
      </div>
      {trace && <p className="-mt-2 text-quiet text-xs">{t('traceHint', { name: trace })}</p>}
      {weakness && <p className="text-warn">{withoutCodes(weakness)}</p>}
      {(['error', 'faults', 'requests'] as const).map(
        (name) =>
          texts[name] && (
            <Part key={name} title={t(name)}>
              <Output text={texts[name]} />
            </Part>
          ),
      )}
      {screenshot && (
        <img
          loading="lazy"
          src={artifactUrl(run.id, screenshot)}
          alt={t('screenshot', { id })}
          width={1280}
          height={720}
          className="w-full rounded-md border"
        />
      )}
      {snapshot && <TextArtifact title={t('snapshot')} url={artifactUrl(run.id, snapshot)} />}
      {run.tests.serverLog && <TextArtifact title={t('serverLog')} url={artifactUrl(run.id, run.tests.serverLog)} />}
    </Drawer>
  );
}
