// A follow-up that is given while its line is at work waits, and does nothing else until its turn has come.

import { cancel } from './control.ts';
import { addJob } from './draft.ts';
import type { JobResults } from './jobs.ts';
import type { Draft } from './kind-rules.ts';

/** Returns whether the run is still waiting. */
export function awaitsTurn(draft: Draft): boolean {
  const { waitsFor, jobs } = draft.run;
  if (waitsFor && jobs.length === 0) addJob(draft, 'await_turn');
  return waitsFor !== undefined;
}

export function turnCame(draft: Draft, start: JobResults['await_turn']): void {
  if (!start) return cancel(draft);
  Object.assign(draft.run, start, { waitsFor: undefined });
}
