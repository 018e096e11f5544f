// What a milestone run knows beyond any other run.
import type { Section, Tier } from '../../rules/task.ts';

export interface PhaseName {
  /** What `--phase` takes: the number as written, with `_2` for a second phase that has the same one. */
  id: string;
  number: number;
  title: string;
}

/** What finds an item again after the user has edited the plan. */
export interface ItemMark {
  title: string;
  /** Of its words, ticks aside. */
  digest: string;
  phase: PhaseName;
  /** Which of the items with these words in its phase it is, how many those are, and how many the file has. */
  nth: number;
  inPhase: number;
  inFile: number;
}

export const EDGE_REASONS = ['stated', 'same_file', 'imports', 'imported_by', 'planner', 'written_order'] as const;

/** Why a task waits for another. */
export interface Edge {
  on: string;
  reason: (typeof EDGE_REASONS)[number];
  file: string | null;
}

/** An open item of the plan, as a task. */
export interface PlannedItem extends Section {
  layer: number;
  edges: Edge[];
  /** The open items of later phases that need it. */
  neededBy?: string[];
  /** The item's Markdown, until its section has been written. */
  text: string;
  mark: ItemMark;
}

/** One phase of the plan, as a run carries it out. */
export interface Round {
  phase: PhaseName;
  /** Changes when the phase's open items do. */
  digest: string;
  items: PlannedItem[];
  /** The keys of the items whose order the text leaves open. */
  unclear: string[];
  /** The titles of the items that the user left out. */
  leftOut: string[];
  /** What goes under the plan's notes heading, once the round has ended. */
  note: string[] | null;
}

/** What the user changed in the first phase before confirming it. */
export interface Choices {
  skip: string[];
  tiers: Record<string, Tier>;
}

export const NO_CHOICES: Choices = { skip: [], tiers: {} };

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

export interface Warning {
  kind: (typeof WARNING_KINDS)[number];
  /** The lines, files or tasks that it is about, for a translation of its text. */
  subject: string;
  text: string;
}

export interface Milestone {
  /** The plan's path within the project. */
  file: string;
  /** What the user said about the run, if anything. */
  request: string | null;
  /** The phase to read next: the one asked for, then each that follows. Null for the first that is open. */
  target: string | null;
  /** Whether to carry on through the remaining phases. */
  all: boolean;
  /** Whether the first phase needs no confirmation. */
  yes: boolean;
  /** The digest of the phase as the user confirmed it. */
  confirmed: string | null;
  choices: Choices;
  /** The digest of the plan's items when the run began. Keys mean the same only while it does. */
  planDigest: string;
  missing: DocumentName[];
  /** What the planner is to draft the missing documents from, until the drafts are approved. */
  intent: string | null;
  /** The documents that the planner drafts. Until they are applied, only the branch has them. */
  drafted: DocumentName[];
  /** The phase that is being confirmed or put in order. */
  upcoming: Round | null;
  rounds: Round[];
  /** The first phase that is still open after the last ticks. */
  next: PhaseName | null;
  /** Items that landed and could not be ticked. */
  conflicts: string[];
  warnings: Warning[];
}

/** They are the user's to keep, whatever becomes of the phase. */
export const hasApprovedDrafts = (milestone?: Milestone) => milestone?.intent === null && milestone.drafted.length > 0;

export const phaseLabel = ({ id, title }: PhaseName) => `Phase ${id}: ${title}`;

export function currentRound({ rounds }: Milestone): Round {
  const round = rounds.at(-1);
  if (!round) throw new Error('No phase has been begun.');
  return round;
}

/** What is wrong with these choices among the tasks with these keys. */
export function choicesProblem(keys: string[], { skip, tiers }: Choices): string | null {
  const [known, skipped] = [new Set(keys), new Set(skip)];
  const unknown = [...skip, ...Object.keys(tiers)].find((key) => !known.has(key));
  if (unknown !== undefined) return `The phase has no open task ${unknown}.`;
  return skipped.size > 0 && skipped.size === known.size ? 'Every task of the phase is left out.' : null;
}
