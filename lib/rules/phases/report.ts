import { halt } from '../control.ts';
import { withdrawDecisions } from '../decisions.ts';
import { addJob, beginPhase, type Draft, endPhase, goToStep, noteApplied, recordError } from '../draft.ts';
import type { JobKind, JobResult } from '../jobs.ts';
import { hasWorkToApply } from '../result.ts';
import { PHASES } from '../run.ts';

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
  const { run } = draft;

  withdrawDecisions(draft);
  const isWanted = run.settings.apply && hasWorkToApply(run) && run.design?.isAccepted !== false;
  if (run.kind !== 'build' && !isWanted) return writeReport(draft);
  goToStep(draft, 'apply');
  addJob(draft, 'apply');
}

function writeReport(draft: Draft): void {
  draft.run.finishedAt = draft.now;
  goToStep(draft, 'write');
  addJob(draft, 'report');
}

export function finishingJobDone(draft: Draft, { kind, value }: JobResult): void {
  if (kind === 'apply') {
    noteApplied(draft, value);
    writeReport(draft);
  } else if (kind === 'report') {
    endPhase(draft, 'completed');
    addJob(draft, 'close');
  }
}

/** For the jobs that every kind of run has. */
export function jobFailed(draft: Draft, kind: JobKind, message: string): void {
  if (kind === 'apply') finishingJobDone(draft, { kind, value: { ok: false, message } });
  else if (kind === 'report') {
    recordError(draft, 'PHASE_SKIP', `The report could not be written to the folder. ${message}`);
    endPhase(draft, 'failed');
    addJob(draft, 'close');
  } else {
    // Without its repository no phase can do anything, so the run waits to be resumed.
    addJob(draft, kind);
    halt(draft, message);
  }
}
