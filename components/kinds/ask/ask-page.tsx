import { useTranslations } from 'use-intl';
import { RepositoryPage } from '../../start/repository-page.tsx';
import { AskForm } from './ask-form.tsx';

export function AskPage() {
  const t = useTranslations('ask');
  return <RepositoryPage title={t('title')} lead={t('lead')} Form={AskForm} />;
}
