import { say } from '../../../core/messages/index.ts';
import { beginPhase, endPhase, recordEvent } from '../../../core/rules/draft.ts';
import type { KindRules } from '../../../core/rules/kind-rules.ts';
import { skipTests } from '../../../core/rules/phases/checks.ts';
import { REPORT_PHASE, skipToReport } from '../../../core/rules/phases/report.ts';
import { pageShortfalls } from '../pages.ts';
import type { BuildDraft, BuildTypes } from '../state.ts';
import { implementation, surveyed } from './implementation.ts';
import { editPlan } from './plan-edit.ts';
import { planFailed, planning, planRead, prepared } from './planning.ts';
import { replanFailed, replanned } from './replanning.ts';
import { mayChange } from './scope.ts';
import { rolledBack, tested, testing } from './testing.ts';

/** The description itself is in the run; the event only has to make the log readable. */
const INPUT_IN_LOG = 500;

/** The description was parsed before the run was stored, so that bad input starts nothing. */
function parsing(draft: BuildDraft): void {
  const { description, own } = draft.run;
  recordEvent(draft, { type: 'parsed', input: description.slice(0, INPUT_IN_LOG), parse: own.parse });
  endPhase(draft, 'completed');
  beginPhase(draft, 'planning');
}

const unlessStopped = (next: (draft: BuildDraft) => void) => (draft: BuildDraft) => {
  const { stopped } = draft.run;
  if (!stopped) return next(draft);
  endPhase(draft, 'skipped');
  skipToReport(draft, stopped);
};

const isFirstPlan = ({ run }: BuildDraft) => run.phase === 'planning';

export const rules: KindRules<BuildTypes> = {
  folder: 'created',
  startsApp: true,
  phases: {
    parsing: { title: say.phase.parsing, next: parsing },
    planning: { title: say.phase.planning, next: unlessStopped(planning) },
    implementation: { title: say.phase.implementation, next: unlessStopped(implementation) },
    testing: { title: say.phase.testing, next: unlessStopped(testing) },
    report: REPORT_PHASE,
  },
  ownPlan: { timesRemade: ({ own }) => own.replans },
  done: {
    prepare: prepared,
    read_plan: (draft, read) => (isFirstPlan(draft) ? planRead : replanned)(draft, read),
    survey: surveyed,
    test: tested,
    revert: rolledBack,
  },
  failed: {
    read_plan: (draft, cause) => (isFirstPlan(draft) ? planFailed : replanFailed)(draft, cause),
    test: skipTests,
  },
  signals: { edit_plan: editPlan },
  mayChange,
  assess: (run) => ({ shortfalls: pageShortfalls(run) }),
};
