// What a build run knows beyond any other run.

import type { Plan } from '../../plans/plan.ts';
import type { NoStart } from '../../rules/jobs.ts';
import type { Parse } from '../../rules/state/project.ts';
import type { Run } from '../../rules/state/run.ts';
import type { Tests } from '../../rules/state/tests.ts';
import type { Build, FollowUp, PlanEdit } from './schema.ts';

export const buildOf = ({ own }: Run) => own as Build;

export const briefOf = (run: Run) => buildOf(run).plan?.brief;

export type TestRun =
  | ({ outcome: 'ran'; serverLog: string } & Pick<Build, 'pages' | 'restart' | 'handover'> &
      Pick<Tests, 'scenarios' | 'commit' | 'standIn' | 'log'>)
  | ({ outcome: 'no_start' } & NoStart);

declare module '../../rules/jobs.ts' {
  interface Prepared {
    hasPlan?: boolean;
    inherited?: Omit<FollowUp, 'requests'>;
  }
  interface JobResults {
    read_plan: { plan: Plan; text: string };
    test: TestRun;
  }
  interface OwnSignals {
    edit_plan: PlanEdit;
  }
}

declare module '../../rules/events.ts' {
  interface OwnEvents {
    parsed: { input: string; parse: Parse };
    planned: { tasks: number; scenarios: number };
  }
}

declare module '../../rules/decisions.ts' {
  interface OwnDecisions {
    approve_plan: true;
    test_loop: true;
  }
}
