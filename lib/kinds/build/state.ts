// What a build run knows beyond any other run.

import type { NoStart, Prepared } from '../../core/rules/jobs.ts';
import type { Draft, KindTypes } from '../../core/rules/kind-rules.ts';
import type { Run } from '../../core/rules/state/run.ts';
import type { Tests } from '../../core/rules/state/tests.ts';
import type { Parse } from '../../project/descriptions/schema.ts';
import type { Plan } from '../../project/plans/plan.ts';
import type { JobContext } from '../../shared/jobs/context.ts';
import type { Build, FollowUp, PlanEdit } from './schema.ts';

export const isBuildRun = (run: Run): run is BuildRun => run.kind === 'build';

export type TestRun =
  | ({ outcome: 'ran'; serverLog: string } & Pick<Build, 'pages' | 'restart' | 'handover'> &
      Pick<Tests, 'scenarios' | 'commit' | 'standIn' | 'log'>)
  | ({ outcome: 'no_start' } & NoStart);

export interface BuildTypes extends KindTypes {
  state: Build;
  jobs: {
    prepare: Prepared & { hasPlan: boolean; inherited?: Omit<FollowUp, 'requests'> };
    read_plan: { plan: Plan; text: string };
    test: TestRun;
    revert: null;
  };
  events: { parsed: { input: string; parse: Parse }; planned: { tasks: number; scenarios: number } };
  signals: { edit_plan: PlanEdit };
  decisions: 'approve_plan' | 'test_loop';
}

export type BuildRun = Run<Build>;
export type BuildDraft = Draft<BuildTypes>;
export type BuildContext = JobContext<BuildTypes>;
