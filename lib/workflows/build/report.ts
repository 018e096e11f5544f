import { withdrawDecisions } from '../../rules/decisions.ts';
import { addJob, beginPhase, type Draft, endPhase, goToStep, recordError } from '../../rules/draft.ts';
import type { JobResults } from '../../rules/jobs.ts';
import { PHASES } from '../../rules/run.ts';

export function skipToReport(draft: Draft, reason: string): void {
  // Results from an earlier commit say nothing of the code as it stands.
  Object.assign(draft.run.tests, { verdict: 'SKIPPED', passed: 0, total: 0, scenarios: [], reason });
  for (const phase of PHASES) {
    if (phase !== 'report' && draft.run.phases[phase].status === 'pending') endPhase(draft, 'skipped', phase);
  }
  beginPhase(draft, 'report');
}

/** A build run's folder is one that Zeus made, so the work is applied without being asked for. */
export function report(draft: Draft): void {
  withdrawDecisions(draft);
  goToStep(draft, 'apply');
  addJob(draft, 'apply');
}

export function applied(draft: Draft, outcome: JobResults['apply']): void {
  draft.run.applied = outcome;
  draft.run.finishedAt = draft.now;
  draft.events.push({ type: 'applied', ...outcome });
  goToStep(draft, 'write');
  addJob(draft, 'report');
}

export function reportWritten(draft: Draft): void {
  endPhase(draft, 'completed');
  addJob(draft, 'close');
}

export function reportFailed(draft: Draft, cause: string): void {
  recordError(draft, 'PHASE_SKIP', `The report could not be written to the folder. ${cause}`);
  endPhase(draft, 'failed');
  addJob(draft, 'close');
}
