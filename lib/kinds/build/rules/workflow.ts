import { beginPhase, type Draft, endPhase } from '../../../rules/draft.ts';
import { skipTests } from '../../../rules/phases/checks.ts';
import { finishingJobDone, jobFailed, report, skipToReport } from '../../../rules/phases/report.ts';
import type { Phase } from '../../../rules/run.ts';
import type { Workflow } from '../../../rules/workflow.ts';
import { implementation, surveyed } from './implementation.ts';
import { planFailed, planning, planRead, prepared } from './planning.ts';
import { replanFailed, replanned } from './replanning.ts';
import { mayChange } from './scope.ts';
import { rolledBack, tested, testing } from './testing.ts';

/** The description itself is in the run; the event only has to make the log readable. */
const INPUT_IN_LOG = 500;

function parsing(draft: Draft): void {
  const { description, parse, adopted } = draft.run;
  beginPhase(draft, 'parsing');
  if (adopted) draft.events.push({ type: 'adopted', phase: adopted.phase });
  draft.events.push({ type: 'parsed', input: description.slice(0, INPUT_IN_LOG), parse });
  endPhase(draft, 'completed');
  beginPhase(draft, 'planning');
}

const phases: Record<Phase, (draft: Draft) => void> = { parsing, planning, implementation, testing, report };

export const buildWorkflow: Workflow = {
  next(draft) {
    const { phase, stopped } = draft.run;
    if (!stopped || phase === 'report') return phases[phase](draft);
    endPhase(draft, 'skipped');
    skipToReport(draft, stopped);
  },

  jobDone(draft, result) {
    const { kind, value } = result;
    if (kind === 'prepare') prepared(draft, value);
    else if (kind === 'read_plan') (draft.run.phase === 'planning' ? planRead : replanned)(draft, value);
    else if (kind === 'survey') surveyed(draft, value);
    else if (kind === 'test') tested(draft, value);
    else if (kind === 'restore') rolledBack(draft);
    else finishingJobDone(draft, result);
  },

  jobFailed(draft, kind, message) {
    if (kind === 'read_plan') (draft.run.phase === 'planning' ? planFailed : replanFailed)(draft, message);
    else if (kind === 'test') skipTests(draft, message);
    else jobFailed(draft, kind, message);
  },

  mayChange,
};
