import { RepositoryPage } from '../../start/repository-page.tsx';
import type { Screens } from '../kind.ts';
import { Answer } from './answer.tsx';
import { AskForm } from './ask-form.tsx';
import en from './en.json';
import ko from './ko.json';

export const ask: Screens<'ask', typeof en> = {
  name: 'ask',
  href: '/ask',
  position: 7,
  words: { en, ko },
  Start: () => <RepositoryPage name="ask" Form={AskForm} />,
  events: {},
  isStepwise: true,
  isBrief: ({ result }) => result === 'SUCCESS',
  Findings: Answer,
  Form: AskForm,
};
