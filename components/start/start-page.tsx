import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Link } from 'wouter';
import { SCREENS } from '../kinds/index.ts';
import type { Screens } from '../kinds/kind.ts';

/** The page on which a run of one kind is started, under a tab for each kind. */
export function StartPage({ kind, children }: { kind: Screens['name']; children: ReactNode }) {
  const t = useTranslations('kind');
  return (
    <div className="mx-auto grid max-w-3xl grid-cols-1 gap-6 sm:pt-4">
      <nav aria-label={t('label')} className="flex w-fit flex-wrap gap-1 rounded-lg border bg-sunken p-1">
        {SCREENS.map(({ name, href }) => (
          <Link
            key={name}
            href={href}
            aria-current={name === kind ? 'page' : undefined}
            className="whitespace-nowrap rounded-md px-3 py-1 font-medium text-quiet hover:text-ink aria-[current]:bg-card aria-[current]:text-ink aria-[current]:shadow-xs"
          >
            {t(name)}
          </Link>
        ))}
      </nav>
      {children}
    </div>
  );
}
