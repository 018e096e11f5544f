import { lazy } from 'react';
import type { Screens } from '../kind.ts';
import { Comparison } from './again.tsx';
import en from './en.json';
import ko from './ko.json';

export const verify: Screens<'verify', typeof en> = {
  name: 'verify',
  href: '/verify',
  position: 6,
  words: { en, ko },
  events: {},
  isStepwise: true,
  isBrief: ({ agentCalls }) => agentCalls === 0,
  InOutcome: Comparison,
  Form: lazy(() => import('./verify-form.tsx').then(({ VerifyForm }) => ({ default: VerifyForm }))),
};
