import type { ComponentType, ReactNode } from 'react';
import { type Messages, useTranslations } from 'use-intl';
import { PageTitle } from '../ui/panel.tsx';
import { InRepository } from './in-repository.tsx';

type Heading = { title: string; lead: string };

interface Props {
  /** The group of labels that has the page's heading. */
  name: { [Name in keyof Messages]: Messages[Name] extends Heading ? Name : never }[keyof Messages];
  Form: ComponentType<{ repo: string }>;
  /** What follows the form, whichever repository is chosen. */
  children?: ReactNode;
}

/** A heading, the choice of a repository, and then a form that starts anew for each. */
export function RepositoryPage({ name, Form, children }: Props) {
  const t = useTranslations(name);
  return (
    <div className="mb-4 grid grid-cols-1 gap-4">
      <PageTitle lead={t('lead')}>{t('title')}</PageTitle>
      <InRepository>{(repo) => <Form key={repo} repo={repo} />}</InRepository>
      {children}
    </div>
  );
}
