import { sectionKeyOf } from '../../../plans/plan.ts';
import { beginPhase, type Draft, endPhase } from '../../../rules/draft.ts';
import { CONFIG_FILE, DOCS, isIn, orderFile } from '../../../rules/paths.ts';
import { judgeByChecks } from '../../../rules/phases/checks.ts';
import { finishingJobDone, jobFailed, report } from '../../../rules/phases/report.ts';
import { milestoneOf, type Phase } from '../../../rules/run.ts';
import { sectionOf } from '../../../rules/task.ts';
import type { Workflow } from '../../../rules/workflow.ts';
import { implementation, sectionsWritten, surveyed, ticked, tickFailed } from './implementation.ts';
import { isDraft, phaseRead, planFailed, planning, prepared } from './planning.ts';

/** The plan was read before the run was stored, so that bad input starts nothing. */
function parsing(draft: Draft): void {
  const { adopted } = draft.run;
  beginPhase(draft, 'parsing');
  if (adopted) draft.events.push({ type: 'adopted', phase: adopted.phase });
  endPhase(draft, 'completed');
  beginPhase(draft, 'planning');
}

const testing = (draft: Draft) =>
  judgeByChecks(draft, `The project has no typecheck, lint or test script, and no "check" in ${CONFIG_FILE}.`);

const phases: Record<Phase, (draft: Draft) => void> = { parsing, planning, implementation, testing, report };

export const milestoneWorkflow: Workflow = {
  next(draft) {
    const { phase, stopped } = draft.run;
    // A run that is stopped later still ticks what has landed.
    if (stopped && phase === 'planning') planFailed(draft, stopped);
    else phases[phase](draft);
  },

  jobDone(draft, result) {
    const { kind, value } = result;
    if (kind === 'prepare') prepared(draft, value);
    else if (kind === 'read_phase') phaseRead(draft, value);
    else if (kind === 'survey') surveyed(draft, value);
    else if (kind === 'write_sections') sectionsWritten(draft);
    else if (kind === 'tick') ticked(draft, value);
    else finishingJobDone(draft, result);
  },

  jobFailed(draft, kind, message) {
    if (kind === 'read_phase') planFailed(draft, message);
    else if (kind === 'tick') tickFailed(draft, message);
    else jobFailed(draft, kind, message);
  },

  mayChange(run, task, path) {
    const { file, drafted, upcoming } = milestoneOf(run);
    if (isDraft(task)) return drafted.some((name) => name === path);
    if (task.role === 'planner') return path === orderFile(upcoming?.phase.id ?? '');
    return isIn(DOCS, path) ? sectionKeyOf(path) === sectionOf(task) : path !== file && path !== CONFIG_FILE;
  },
};
