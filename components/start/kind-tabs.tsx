'use client';

import Link from 'next/link';
import { useTranslations } from 'next-intl';
import { RUN_KINDS, type Run } from '../../lib/rules/run.ts';

export function KindTabs({ current }: { current: Run['kind'] }) {
  const t = useTranslations('kind');
  return (
    <nav aria-label={t('label')} className="flex w-fit gap-1 rounded-lg border bg-sunken p-1">
      {RUN_KINDS.map((kind) => (
        <Link
          key={kind}
          href={kind === 'build' ? '/' : `/${kind}`}
          aria-current={kind === current ? 'page' : undefined}
          className="whitespace-nowrap rounded-md px-3 py-1 font-medium text-quiet hover:text-ink aria-[current]:bg-card aria-[current]:text-ink aria-[current]:shadow-xs"
        >
          {t(kind)}
        </Link>
      ))}
    </nav>
  );
}
