import type { ComponentType } from 'react';
import { PageTitle } from '../ui/panel.tsx';
import { InRepository } from './in-repository.tsx';

interface Props {
  title: string;
  lead: string;
  Form: ComponentType<{ repo: string }>;
}

/** A heading, the choice of a repository, and then a form that starts anew for each. */
export const RepositoryPage = ({ title, lead, Form }: Props) => (
  <div className="mb-4 grid grid-cols-1 gap-4">
    <PageTitle lead={lead}>{title}</PageTitle>
    <InRepository>{(repo) => <Form key={repo} repo={repo} />}</InRepository>
  </div>
);
