import { RepositoryPage } from '../../start/repository-page.tsx';
import type { Screens } from '../kind.ts';
import { Comparison } from './again.tsx';
import en from './en.json';
import ko from './ko.json';
import { VerifyForm } from './verify-form.tsx';

export const verify: Screens<'verify', typeof en> = {
  name: 'verify',
  href: '/verify',
  position: 6,
  words: { en, ko },
  Start: () => <RepositoryPage name="verify" Form={VerifyForm} />,
  events: {},
  isStepwise: true,
  isBrief: ({ agentCalls }) => agentCalls === 0,
  InOutcome: Comparison,
  Form: VerifyForm,
};
