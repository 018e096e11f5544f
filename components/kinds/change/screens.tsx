import type { Screens } from '../kind.ts';
import { Account, Pictures, WithoutUncommitted } from './account.tsx';
import en from './en.json';
import ko from './ko.json';

export const change: Screens<'change', typeof en> = {
  name: 'change',
  href: '/change',
  position: 2,
  words: { en, ko },
  events: {},
  documents: ['confirm_change_plan'],
  isPlain: ({ workflowTasks }) => workflowTasks.length === 0,
  InOutcome: Account,
  Above: WithoutUncommitted,
  Below: Pictures,
  left: ({ change }) => (change?.whyNoPictures ? [change.whyNoPictures] : []),
};
