import { useTranslations } from 'use-intl';
import { RepositoryPage } from '../../start/repository-page.tsx';
import { VerifyForm } from './verify-form.tsx';

export function VerifyPage() {
  const t = useTranslations('verify');
  return <RepositoryPage title={t('title')} lead={t('lead')} Form={VerifyForm} />;
}
