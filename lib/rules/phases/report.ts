import { say } from '../../messages/index.ts';
import type { Message } from '../../messages/message.ts';
import type { Course } from '../course.ts';
import { withdrawDecisions } from '../decisions.ts';
import { addJob, beginPhase, type Draft, endPhase, goToStep, noteApplied, recordError, stepOf } from '../draft.ts';
import type { JobResults } from '../jobs.ts';
import { hasWorkToApply } from '../result.ts';
import type { PhaseStatus } from '../run.ts';
import { PHASES } from '../run.ts';
import { isPushSettled, published, publishFailed } from './publishing.ts';

export function skipToReport(draft: Draft, reason: Message): void {
  // Results from an earlier commit say nothing of the code as it stands.
  Object.assign(draft.run.tests, { verdict: 'SKIPPED', passed: 0, total: 0, scenarios: [], reason });
  for (const phase of PHASES) {
    if (phase !== 'report' && draft.run.phases[phase].status === 'pending') endPhase(draft, 'skipped', phase);
  }
  beginPhase(draft, 'report');
}

/** In a folder that Zeus made, the work is applied without being asked for. */
export function report(draft: Draft): void {
  const { run, course } = draft;
  if (stepOf(draft) === null) withdrawDecisions(draft);
  const hasWork = hasWorkToApply(draft) && course.isAccepted?.(run) !== false;
  if (hasWork && !isPushSettled(draft)) return;
  if (!course.makesProject && !(hasWork && run.settings.apply)) return writeReport(draft);
  goToStep(draft, 'apply');
  addJob(draft, 'apply');
}

function writeReport(draft: Draft): void {
  draft.run.finishedAt = draft.now;
  goToStep(draft, 'write');
  addJob(draft, 'report');
}

function applied(draft: Draft, outcome: JobResults['apply']): void {
  noteApplied(draft, outcome);
  writeReport(draft);
}

function reported(draft: Draft, status: PhaseStatus): void {
  endPhase(draft, status);
  addJob(draft, 'close');
}

/** The jobs with which every kind of run ends, and one that none needs to hear of. */
export const FINISHING: Pick<Course, 'done' | 'failed'> = {
  done: { publish: published, apply: applied, report: (draft) => reported(draft, 'completed') },
  failed: {
    publish: publishFailed,
    save_checks: (draft, cause) => recordError(draft, 'STEP_SKIP', cause),
    apply: (draft, message) => applied(draft, { ok: false, message }),
    report(draft, cause) {
      recordError(draft, 'PHASE_SKIP', say.run.reportNotWritten({ cause }));
      reported(draft, 'failed');
    },
  },
};
