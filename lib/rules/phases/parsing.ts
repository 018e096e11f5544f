import type { Draft } from '../draft.ts';
import { beginPhase, endPhase } from '../draft.ts';
import type { RunEvent } from '../events.ts';

/** The request was understood before the run was stored, so that bad input starts nothing. `facts` say how. */
export function parsing(draft: Draft, ...facts: RunEvent[]): void {
  const { adopted } = draft.run;
  beginPhase(draft, 'parsing');
  if (adopted) draft.events.push({ type: 'adopted', phase: adopted.phase });
  draft.events.push(...facts);
  endPhase(draft, 'completed');
  beginPhase(draft, 'planning');
}
