// What a milestone run knows beyond any other run.

import { DOCS } from '../../rules/paths.ts';
import type { Run } from '../../rules/state/run.ts';
import type { Milestone, PhaseName, Round, Warning } from './schema.ts';

export const EDGE_REASONS = ['stated', 'same_file', 'imports', 'imported_by', 'planner', 'written_order'] as const;

export const DOCUMENTS = {
  'SPEC.md': 'what the product is and must do',
  'milestone.md': 'the phases and their tasks, as checkboxes',
  'plan.md': 'how each task is to be built',
  'survey.md': 'what is known of the code, the users and the choices made',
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
] as const;

export const milestoneOf = ({ own }: Run) => own as Milestone;

/** They are the user's to keep, whatever becomes of the phase. */
export const hasApprovedDrafts = (milestone: Milestone) => milestone.intent === null && milestone.drafted.length > 0;

export const phaseLabel = ({ id, title }: PhaseName) => `Phase ${id}: ${title}`;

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
      | { problem: string }
      | {
          problem: null;
          round: Round;
          warnings: Warning[];
          planDigest: string;
          missing: DocumentName[];
          drafts: { label: string; text: string }[];
        };
    write_sections: null;
    tick: { conflicts: string[]; next: PhaseName | null; following: PhaseName | null };
  }
}

declare module '../../rules/events.ts' {
  interface OwnEvents {
    round: { phase: string; tasks: number; layers: number };
    ticked: { file: string; conflicts: string[]; next: string | null };
  }
}

declare module '../../rules/decisions.ts' {
  interface OwnDecisions {
    confirm_phase: true;
    approve_drafts: true;
  }
}
