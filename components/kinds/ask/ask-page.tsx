'use client';

import { useTranslations } from 'next-intl';
import { InRepository } from '../../start/in-repository.tsx';
import { PageTitle } from '../../ui/panel.tsx';
import { AskForm } from './ask-form.tsx';

export function AskPage() {
  const t = useTranslations('ask');
  return (
    <div className="mb-4 grid grid-cols-1 gap-4">
      <PageTitle lead={t('lead')}>{t('title')}</PageTitle>
      <InRepository>{(repo) => <AskForm key={repo} repo={repo} />}</InRepository>
    </div>
  );
}
