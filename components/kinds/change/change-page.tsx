import { useTranslations } from 'use-intl';
import { RepositoryPage } from '../../start/repository-page.tsx';
import { ChangeForm } from './change-form.tsx';

export function ChangePage() {
  const t = useTranslations('change');
  return <RepositoryPage title={t('title')} lead={t('lead')} Form={ChangeForm} />;
}
