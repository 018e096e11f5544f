'use client';

import { useTranslations } from 'next-intl';
import { InRepository } from '../../start/in-repository.tsx';
import { PageTitle } from '../../ui/panel.tsx';
import { VerifyForm } from './verify-form.tsx';

export function VerifyPage() {
  const t = useTranslations('verify');
  return (
    <div className="mb-4 grid grid-cols-1 gap-4">
      <PageTitle lead={t('lead')}>{t('title')}</PageTitle>
      <InRepository>{(repo) => <VerifyForm key={repo} repo={repo} />}</InRepository>
    </div>
  );
}
