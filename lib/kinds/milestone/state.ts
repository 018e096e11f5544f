// What a milestone run knows beyond any other run.

import type { Message } from '../../messages/message.ts';
import { DOCS } from '../../rules/paths.ts';
import type { Run } from '../../rules/state/run.ts';
import { milestoneSays } from './messages/index.ts';
import type { Milestone, PhaseName, Round, Warning } from './schema.ts';

export const EDGE_REASONS = ['stated', 'same_file', 'imports', 'imported_by', 'planner', 'written_order'] as const;

export const DOCUMENTS = {
  'SPEC.md': milestoneSays.document.spec,
  'milestone.md': milestoneSays.document.milestone,
  'plan.md': milestoneSays.document.plan,
  'survey.md': milestoneSays.document.survey,
} as const;
export type DocumentName = keyof typeof DOCUMENTS;
export const DOCUMENT_NAMES = Object.keys(DOCUMENTS) as DocumentName[];

export const WARNING_KINDS = [
  'outside_phases',
  'odd_checkboxes',
  'unmet',
  'no_checks',
  'uncommitted',
  'unapplied',
  'nothing_to_copy',
  'stale_clone',
  'tools',
] as const;

export const milestoneOf = ({ own }: Run) => own as Milestone;

/** They are the user's to keep, whatever becomes of the phase. */
export const hasApprovedDrafts = (milestone: Milestone) => milestone.intent === null && milestone.drafted.length > 0;

export const phaseLabel = ({ id, title }: PhaseName) => milestoneSays.phase({ id, title });

export function currentRound({ rounds }: Milestone): Round {
  const round = rounds.at(-1);
  if (!round) throw new Error('No phase has been begun.');
  return round;
}

/** Where the planner says what a phase's items leave open about their order. */
export const orderFile = (phase: string) => `${DOCS}/order-${phase}.json`;

declare module '../../rules/jobs.ts' {
  interface JobResults {
    read_phase:
      | { problem: Message }
      | {
          problem: null;
          round: Round;
          warnings: Warning[];
          planDigest: string;
          missing: DocumentName[];
          drafts: { label: string; text: string }[];
        };
    write_sections: null;
    tick: { conflicts: Message[]; next: PhaseName | null; following: PhaseName | null };
  }
}

declare module '../../rules/events.ts' {
  interface OwnEvents {
    round: { phase: Message; tasks: number; layers: number };
    ticked: { file: string; conflicts: Message[]; next: Message | null };
  }
}

declare module '../../rules/decisions.ts' {
  interface OwnDecisions {
    confirm_phase: true;
    approve_drafts: true;
  }
}
