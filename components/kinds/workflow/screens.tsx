import type { Language } from '../../../lib/messages/message.ts';
import type { Screens } from '../kind.ts';
import en from './en.json';
import ko from './ko.json';
import { Results, StepLine, Steps } from './steps.tsx';

declare module '../kind.ts' {
  interface OwnWords {
    workflow: typeof en;
  }
}

const HEADLINES = { SUCCESS: 'allSteps', PARTIAL: 'someSteps', FAILED: 'stepFailed' } as const;

export const workflow: Screens = {
  name: 'workflow',
  href: '/workflow',
  position: 5,
  words: { en, ko } satisfies Record<Language, typeof en>,
  events: { step: StepLine },
  verbatim: ['step_question', 'step_cut_short', 'step_relayed'],
  isStepwise: true,
  Above: Steps,
  InOutcome: Results,
  headline: ({ result }) => result !== null && HEADLINES[result],
};
