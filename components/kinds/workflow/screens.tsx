import type { Screens } from '../kind.ts';
import en from './en.json';
import ko from './ko.json';
import { Results, StepLine, Steps } from './steps.tsx';
import { WorkflowPage } from './workflow-page.tsx';

export const workflow: Screens<'workflow', typeof en> = {
  name: 'workflow',
  href: '/workflow',
  position: 5,
  words: { en, ko },
  Start: WorkflowPage,
  events: { step: StepLine },
  verbatim: ['step_question', 'step_cut_short', 'step_relayed'],
  isStepwise: true,
  Above: Steps,
  InOutcome: Results,
};
