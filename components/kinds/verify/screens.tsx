import type { Screens } from '../kind.ts';
import en from './en.json';
import { Findings } from './findings.tsx';
import ko from './ko.json';

export const verify: Screens<'verify', typeof en> = {
  name: 'verify',
  href: '/verify',
  position: 6,
  words: { en, ko },
  events: {},
  isStepwise: true,
  isBrief: ({ agentCalls }) => agentCalls === 0,
  Findings,
};
