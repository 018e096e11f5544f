import { say } from '../../messages/index.ts';
import type { Message } from '../../messages/message.ts';
import { withdrawDecisions } from '../decisions.ts';
import { addJob, beginPhase, endPhase, goToStep, noteApplied, recordError } from '../draft.ts';
import type { JobResults } from '../jobs.ts';
import { assessmentOf, type Draft, type KindRules, type PhaseRules, phasesOf } from '../kind-rules.ts';
import { hasWorkToApply } from '../result.ts';
import type { PhaseStatus } from '../state/statuses.ts';
import { isPushSettled, published, publishFailed } from './publishing.ts';

/** Results from an earlier commit say nothing of the code as it stands. */
export function dropTestResults({ run }: Draft, reason: Message): void {
  Object.assign(run.tests, { verdict: 'SKIPPED', passed: 0, total: 0, scenarios: [], reason });
}

export function skipToReport(draft: Draft, reason: Message): void {
  dropTestResults(draft, reason);
  for (const [phase] of phasesOf(draft.rules))
    if (phase !== 'report' && !draft.run.phases[phase]) endPhase(draft, 'skipped', phase);
  beginPhase(draft, 'report');
}

/** In a folder that Zeus made, the work is applied without being asked for. */
function report(draft: Draft): void {
  const { run, rules } = draft;
  if (draft.run.step === null) withdrawDecisions(draft);
  const hasWork = hasWorkToApply(draft) && assessmentOf(draft).isAccepted !== false;
  if (hasWork && !isPushSettled(draft)) return;
  if (rules.folder !== 'created' && !(hasWork && run.settings.apply)) return writeReport(draft);
  goToStep(draft, 'apply');
  addJob(draft, 'apply');
}

/** The last phase of every kind of run. */
export const REPORT_PHASE: PhaseRules = { title: say.phase.report, next: report };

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
export const FINISHING: {
  done: Record<string, (draft: Draft, result: never) => void>;
  failed: KindRules['failed'];
} = {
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
