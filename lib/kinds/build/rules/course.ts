import type { Course } from '../../../rules/course.ts';
import { type Draft, endPhase } from '../../../rules/draft.ts';
import { skipTests } from '../../../rules/phases/checks.ts';
import { parsing } from '../../../rules/phases/parsing.ts';
import { report, skipToReport } from '../../../rules/phases/report.ts';
import type { Phase } from '../../../rules/run.ts';
import { pageShortfalls } from '../pages.ts';
import { implementation, surveyed } from './implementation.ts';
import { editPlan } from './plan-edit.ts';
import { planFailed, planning, planRead, prepared } from './planning.ts';
import { replanFailed, replanned } from './replanning.ts';
import { mayChange } from './scope.ts';
import { rolledBack, tested, testing } from './testing.ts';

/** The description itself is in the run; the event only has to make the log readable. */
const INPUT_IN_LOG = 500;

function understood(draft: Draft): void {
  const { description, parse } = draft.run;
  parsing(draft, { type: 'parsed', input: description.slice(0, INPUT_IN_LOG), parse });
}

const phases: Record<Phase, (draft: Draft) => void> = {
  parsing: understood,
  planning,
  implementation,
  testing,
  report,
};

const isFirstPlan = ({ run }: Draft) => run.phase === 'planning';

export const course: Course = {
  makesProject: true,
  ownsPlan: true,
  startsApp: true,
  next(draft) {
    const { phase, stopped } = draft.run;
    if (!stopped || phase === 'report') return phases[phase](draft);
    endPhase(draft, 'skipped');
    skipToReport(draft, stopped);
  },

  done: {
    prepare: prepared,
    read_plan: (draft, read) => (isFirstPlan(draft) ? planRead : replanned)(draft, read),
    survey: surveyed,
    test: tested,
    restore: rolledBack,
  },
  failed: {
    read_plan: (draft, cause) => (isFirstPlan(draft) ? planFailed : replanFailed)(draft, cause),
    test: skipTests,
  },
  signals: { edit_plan: editPlan },
  mayChange,
  shortfalls: pageShortfalls,
};
