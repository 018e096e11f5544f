import { lazy } from 'react';
import type { Screens } from '../kind.ts';
import { Answer } from './answer.tsx';
import en from './en.json';
import ko from './ko.json';

export const ask: Screens<'ask', typeof en> = {
  name: 'ask',
  href: '/ask',
  position: 7,
  words: { en, ko },
  events: {},
  isStepwise: true,
  isBrief: ({ result }) => result === 'SUCCESS',
  Findings: Answer,
  Form: lazy(() => import('./ask-form.tsx').then(({ AskForm }) => ({ default: AskForm }))),
};
