import { useTranslations } from 'use-intl';
import type { RunJson } from '../../../lib/kinds/types.ts';
import { artifactUrl } from '../../data/api.ts';
import { Panel } from '../../ui/panel.tsx';

const SCREENS = [
  { screen: 'desktop', width: 1280, height: 800, className: 'min-w-0 grow' },
  { screen: 'phone', width: 390, height: 844, className: 'w-21 shrink-0 border-l' },
] as const;

export function Gallery({ run }: { run: RunJson }) {
  const t = useTranslations('gallery');
  if (!run.visit?.pages.length) return null;
  return (
    <Panel title={t('title')}>
      <ul className="grid grid-cols-1 gap-2 sm:grid-cols-2 lg:grid-cols-3">
        {run.visit.pages.map((page) => (
          <li key={page.desktop ?? `${page.path} ${page.empty}`} className="overflow-hidden rounded-md border bg-card">
            <div className="flex border-b empty:hidden">
              {SCREENS.map(({ screen, className, ...size }) => {
                const url = page[screen] && artifactUrl(run.id, page[screen]);
                return (
                  url && (
                    <a key={screen} href={url} target="_blank" rel="noreferrer" className={className}>
                      <img
                        loading="lazy"
                        src={url}
                        alt={t(screen, { path: page.path })}
                        {...size}
                        className="h-44 w-full object-cover object-left-top"
                      />
                    </a>
                  )
                );
              })}
            </div>
            <div className="grid grid-cols-1 gap-1 px-2.5 py-2 text-xs">
              <p className="flex items-baseline justify-between gap-2">
                <code className="truncate text-sm">{page.path}</code>
                <span className="shrink-0 text-quiet">{t(page.empty ? 'empty' : 'withData')}</span>
              </p>
              {page.flaws.map(({ text, broken }) => (
                <p key={text} className={`line-clamp-2 break-words ${broken ? 'text-bad' : 'text-quiet'}`}>
                  {text}
                </p>
              ))}
            </div>
          </li>
        ))}
      </ul>
    </Panel>
  );
}
