import { RepositoryPage } from '../../start/repository-page.tsx';
import type { Screens } from '../kind.ts';
import { Account, WithoutUncommitted } from './account.tsx';
import { ChangeForm } from './change-form.tsx';
import en from './en.json';
import ko from './ko.json';

export const change: Screens<'change', typeof en> = {
  name: 'change',
  href: '/change',
  position: 2,
  words: { en, ko },
  Start: () => <RepositoryPage name="change" Form={ChangeForm} />,
  events: {},
  documents: ['confirm_change_plan'],
  isPlain: ({ workflowTasks }) => workflowTasks.length === 0,
  InOutcome: Account,
  Above: WithoutUncommitted,
  Form: ChangeForm,
};
