import Image from 'next/image';
import { useTranslations } from 'next-intl';
import type { RunJson } from '../../lib/engine/run-json.ts';
import { Panel } from '../ui/panel.tsx';
import { Status } from '../ui/status.tsx';

export function Scenarios({ run }: { run: RunJson }) {
  const t = useTranslations('report');
  const { passed, total, healerLoops, scenarios } = run.tests;
  const score = <span className="text-quiet">{t('tests', { passed, total, loops: healerLoops })}</span>;
  return (
    <Panel title={t('scenarios')} aside={score}>
      <ul className="grid grid-cols-1 items-start gap-2 sm:grid-cols-2 lg:grid-cols-4">
        {scenarios.map(({ id, title, status, error, screenshot }) => {
          const picture = `/api/runs/${run.id}/artifacts/${screenshot}`;
          return (
            <li key={id} className="overflow-hidden rounded-md border bg-card">
              {screenshot && (
                <a href={picture} target="_blank" rel="noreferrer" className="-outline-offset-2 block border-b">
                  <Image
                    src={picture}
                    alt={t('screenshot', { id })}
                    width={640}
                    height={360}
                    className="h-28 w-full object-cover object-top"
                  />
                </a>
              )}
              <p className="flex items-center gap-2 px-2.5 py-2 text-xs">
                <code className="shrink-0 text-quiet">{id}</code>
                <span className="grow font-medium text-sm">{title}</span>
                <Status status={status} />
              </p>
              {error && (
                <pre className="max-h-32 overflow-y-auto whitespace-pre-wrap border-t bg-sunken p-2 text-xs">
                  {error}
                </pre>
              )}
            </li>
          );
        })}
      </ul>
    </Panel>
  );
}
