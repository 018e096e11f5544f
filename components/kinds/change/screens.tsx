import type { Language } from '../../../lib/messages/message.ts';
import type { Screens } from '../kind.ts';
import { Account, Pictures } from './account.tsx';
import en from './en.json';
import ko from './ko.json';

declare module '../kind.ts' {
  interface OwnWords {
    change: typeof en;
  }
}

export const change: Screens = {
  name: 'change',
  href: '/change',
  position: 2,
  words: { en, ko } satisfies Record<Language, typeof en>,
  events: {},
  documents: ['confirm_change_plan'],
  isPlain: ({ workflowTasks }) => workflowTasks.length === 0,
  InOutcome: Account,
  Below: Pictures,
  headline: ({ result }) => result === 'FAILED' && 'nothingChanged',
  left: ({ change }) => (change?.whyNoPictures ? [change.whyNoPictures] : []),
};
