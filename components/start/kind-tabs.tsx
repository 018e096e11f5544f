'use client';

import Link from 'next/link';
import { useTranslations } from 'next-intl';
import { SCREENS } from '../kinds/index.ts';
import type { Screens } from '../kinds/kind.ts';

export function KindTabs({ current }: { current: Screens['name'] }) {
  const t = useTranslations('kind');
  return (
    <nav aria-label={t('label')} className="flex w-fit flex-wrap gap-1 rounded-lg border bg-sunken p-1">
      {SCREENS.map(({ name: kind, href }) => (
        <Link
          key={kind}
          href={href}
          aria-current={kind === current ? 'page' : undefined}
          className="whitespace-nowrap rounded-md px-3 py-1 font-medium text-quiet hover:text-ink aria-[current]:bg-card aria-[current]:text-ink aria-[current]:shadow-xs"
        >
          {t(kind)}
        </Link>
      ))}
    </nav>
  );
}
