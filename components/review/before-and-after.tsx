import { Play, Square } from 'lucide-react';
import { useState } from 'react';
import { useTranslations } from 'use-intl';
import { withoutCodes } from '../../lib/core/messages/terminal-codes.ts';
import { SIDES } from '../../lib/core/rules/state/pages.ts';
import type { ReviewJson } from '../../lib/shared/api/review.ts';
import { artifactUrl } from '../data/api.ts';
import { Button } from '../ui/button.tsx';
import { Output } from '../ui/output.tsx';
import { Panel } from '../ui/panel.tsx';

/** A recording moves only once it is asked to. */
function Pair({ run, page }: { run: string; page: ReviewJson['pages'][number] }) {
  const t = useTranslations('review.pages');
  const [isPlaying, setPlaying] = useState(false);
  const { title, path, steps, recordings, problems } = page;
  const Icon = isPlaying ? Square : Play;
  return (
    <div className="grid grid-cols-1 gap-2">
      <div className="flex flex-wrap items-center justify-between gap-2">
        <div className="min-w-0 grow basis-64">
          <h3 className="font-medium">{title ? withoutCodes(title) : <code>{path}</code>}</h3>
          {steps && <p className="font-mono text-quiet text-xs">{withoutCodes(steps.join(' → '))}</p>}
        </div>
        {recordings && (
          <Button onClick={() => setPlaying(!isPlaying)}>
            <Icon aria-hidden className="size-3.5" />
            {t(isPlaying ? 'stop' : 'play')}
          </Button>
        )}
      </div>
      <div className="grid grid-cols-1 gap-3 sm:grid-cols-2">
        {SIDES.map((side) => {
          const [name, problem] = [(isPlaying && recordings?.[side]) || page[side], problems?.[side]];
          return (
            <figure key={side} className="min-w-0">
              <figcaption className="mb-1 text-quiet">{t(side)}</figcaption>
              {name ? (
                <>
                  <a href={artifactUrl(run, name)} target="_blank" rel="noreferrer">
                    <img
                      src={artifactUrl(run, name)}
                      alt={t(`${side}Of`, { page: title ?? path })}
                      className="aspect-16/10 w-full rounded-lg border object-cover object-top"
                    />
                  </a>
                  {problem && (
                    <p className={`mt-1 text-xs ${side === 'after' ? 'text-bad' : 'text-quiet'}`}>
                      {withoutCodes(problem)}
                    </p>
                  )}
                </>
              ) : (
                <div className="grid grid-cols-1 gap-2 rounded-lg border border-dashed p-3">
                  <p className="font-medium">{t('missing')}</p>
                  {problem && <Output text={problem} />}
                </div>
              )}
            </figure>
          );
        })}
      </div>
    </div>
  );
}

export function BeforeAndAfter({ run, pages }: { run: string; pages: ReviewJson['pages'] }) {
  const t = useTranslations('review.pages');
  return (
    <Panel title={t('title')}>
      <div className="grid grid-cols-1 gap-5">
        {pages.map((page) => (
          <Pair key={`${page.title} ${page.path} ${page.after}`} run={run} page={page} />
        ))}
      </div>
    </Panel>
  );
}
