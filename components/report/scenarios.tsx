import { useState } from 'react';
import { useTranslations } from 'use-intl';
import { withoutCodes } from '../../lib/core/messages/terminal-codes.ts';
import type { RunJson } from '../../lib/kinds/types.ts';
import { artifactUrl } from '../data/api.ts';
import { Panel } from '../ui/panel.tsx';
import { Status } from '../ui/status.tsx';
import { ScenarioDetail } from './scenario-detail.tsx';

export function Scenarios({ run }: { run: RunJson }) {
  const t = useTranslations('evidence');
  const [chosen, choose] = useState<string | null>(null);
  const { passed, total, healerLoops, scenarios } = run.tests;
  const score = <span className="text-quiet text-xs">{t('score', { passed, total, loops: healerLoops })}</span>;
  const opened = scenarios.find(({ id }) => id === chosen);
  return (
    <Panel title={t('scenarios')} aside={score}>
      <ul className="grid grid-cols-1 gap-2 sm:grid-cols-2 lg:grid-cols-4">
        {scenarios.map(({ id, title, status, flaky, error, weakness, faults, requests, screenshot }) => (
          <li key={id} className="flex">
            <button
              type="button"
              onClick={() => choose(id)}
              className="flex w-full cursor-pointer flex-col overflow-hidden rounded-md border bg-card text-left hover:border-accent"
            >
              {screenshot ? (
                <img
                  loading="lazy"
                  src={artifactUrl(run.id, screenshot)}
                  alt={t('screenshot', { id })}
                  width={640}
                  height={360}
                  className="h-28 w-full border-b object-cover object-top"
                />
              ) : (
                <code className="block h-28 w-full overflow-hidden whitespace-pre border-b bg-sunken p-2 text-quiet text-xs">
                  {requests.join('\n')}
                </code>
              )}
              <span className="flex w-full items-baseline gap-2 px-2.5 pt-2 pb-1 text-xs">
                <code className="shrink-0 text-quiet">{id}</code>
                <span className="grow font-medium text-sm">{title}</span>
                <Status status={flaky ? 'flaky' : status} />
              </span>
              <span className="mb-1.5 line-clamp-2 px-2.5 text-quiet text-xs">
                {withoutCodes(error ?? weakness ?? faults[0] ?? '')}
              </span>
            </button>
          </li>
        ))}
      </ul>
      {opened && <ScenarioDetail run={run} scenario={opened} onClose={() => choose(null)} />}
    </Panel>
  );
}
