'use client';

import { useTranslations } from 'next-intl';
import { InRepository } from '../../start/in-repository.tsx';
import { ChangeForm } from './change-form.tsx';

export function ChangePage() {
  const t = useTranslations('change');
  return (
    <div className="mb-4 grid grid-cols-1 gap-4">
      <div>
        <h1 className="font-semibold text-2xl tracking-tight">{t('title')}</h1>
        <p className="mt-1 text-quiet">{t('lead')}</p>
      </div>
      <InRepository>{(repo) => <ChangeForm key={repo} repo={repo} />}</InRepository>
    </div>
  );
}
