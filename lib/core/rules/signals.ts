import type { Message } from '../messages/message.ts';
import type { JobEnd, JobResults, Progress, SavedEdits } from './jobs.ts';
import type { AgentName } from './settings.ts';
import type { Choices } from './state/decision.ts';
import type { Grant } from './state/environment.ts';
import type { Pushed, Run } from './state/run.ts';

/** What git shows of a run's landings. */
export interface GitLandings {
  landed: Run['landedBefore'];
  /** Landed tasks whose commit the branch no longer has, each with the commit that stands for it now, if one does. */
  rewritten: { key: string; was: string; now: string | null }[];
}

/** Everything that can happen to a run. */
export type Signal =
  | { type: 'start' | 'tick' | 'pause' | 'resume' | 'cancel' }
  | { type: 'answer'; decision: string; option: string; note: string; choices?: Choices; name?: string }
  | { type: 'answered_elsewhere'; decision: string }
  | { type: 'lift_pause'; agent: AgentName }
  | { type: 'retry' | 'skip'; task: string; name?: string }
  | { type: 'takeover'; task?: string }
  | { type: 'note'; task: string; text: string }
  | ({ type: 'pushed' } & Pushed)
  | ({ type: 'applied' } & JobResults['apply'])
  | { type: 'entry_chosen'; task: string; entry: string; commit: string; by: string }
  // What a run that is one of its steps has used so far, and what a person has granted there.
  | ({ type: 'child_spent'; child: string; granted: Run['allowance']['granted'] } & Pick<Run, 'usage' | 'agentCalls'>)
  | { type: 'halt'; cause: Message }
  | { type: 'moved'; dir: string }
  | { type: 'allowed'; grant: Grant; isAllowed: boolean }
  | { type: 'branch_restored'; commit: string }
  | { type: 'edits_saved'; edits: SavedEdits }
  | ({ type: 'reconcile' } & GitLandings)
  | { type: 'job.claim'; job: string; worker?: { id: string; name: string; site: string } }
  | ({ type: 'job.progress'; job: string; lease: number } & Progress)
  | { type: 'job.end'; job: string; lease: number; end: JobEnd }
  // One that only the run's kind takes.
  | { type: 'kind'; name: string; payload: unknown };
