// What a design run knows beyond any other run. The dashboard uses this too, so it imports only types.
import type { ProjectFacts, Run } from '../../rules/run.ts';

export const MAX_IMAGE_BYTES = 25 * 1024 * 1024;
export const MAX_PIXELS = 50_000_000;
export const DEFAULT_VIEWPORT = { width: 1280, height: 800 };
export const DEFAULT_MAX_ITERATIONS = 10;
export const PAGE_LOAD_MS = 15_000;

export const STEPS = [1, 2, 3] as const;
export type DesignStep = (typeof STEPS)[number];

/** Shown beside a step's rate. Reaching one changes nothing. */
export const REFERENCE_RATES: Record<DesignStep, number> = { 1: 60, 2: 70, 3: 90 };

/** Always these, in this order, with none recommended. */
export const MENU = [
  { key: '1', label: 'Extract the code from the design again' },
  { key: '2', label: 'Fix the page from the image diff' },
  { key: '3', label: 'Fix the page from the DOM diff' },
  { key: 'Y', label: 'Finish as it stands', alias: '완료' },
  { key: 'S', label: 'Abort, and apply nothing', alias: '취소' },
];

export const BASELINE_KINDS = ['figma', 'image', 'page'] as const;

export interface ViewOptions {
  /** Compares only the first element that matches. */
  selector?: string;
  viewport?: { width: number; height: number };
  /** Of an exported image: 2 for a 2× export. */
  scale?: number;
}

export interface Rates {
  pixelRate: number;
  contentRate: number;
  domRate: number | null;
}

/** The page at one commit. Number 0 is the page as it was found. */
export interface Iteration {
  number: number;
  step: DesignStep | null;
  commit: string;
  /** The iteration that its step began from. */
  from?: number;
  /** Null when the page could not be measured, and `problem` says why. */
  rates: Rates | null;
  problem: string | null;
  /** Which fetch of the baseline it was measured against. */
  baseline: number;
  project: ProjectFacts;
}

export interface Design {
  baseline: { kind: (typeof BASELINE_KINDS)[number]; source: string; version: number };
  route: string;
  view: ViewOptions;
  maxIterations: number;
  /** What the user said about the run, if anything. */
  request: string | null;
  /** The project's files of design rules. */
  rules: string[];
  /** Files with uncommitted changes, which the run does not see. */
  uncommitted: string[];
  /** Every step that was chosen, in order, with its task's key. */
  chosen: { step: DesignStep; task: string }[];
  iterations: Iteration[];
  /** The iteration whose code the branch has. */
  current: number;
  returningTo: number | null;
  /** Whether the user has said that the page is finished. */
  isAccepted: boolean;
}

export function designOf({ design }: Pick<Run, 'design'>): Design {
  if (!design) throw new Error('This is not a design run.');
  return design;
}

/** The commits of the iterations that going back has left behind. */
export function undoneCommits({ iterations, current }: Design): string[] {
  const kept = new Set<number>();
  for (let at = current; at > 0; at = iterations[at]?.from ?? at - 1) kept.add(at);
  return iterations.filter(({ number }) => number > 0 && !kept.has(number)).map(({ commit }) => commit);
}

export const countOf = ({ chosen }: Design, step: DesignStep) => chosen.filter((one) => one.step === step).length;

export function whyDisabled(design: Design, step: DesignStep): 'no_dom' | 'limit' | null {
  if (step === 3 && design.baseline.kind === 'image') return 'no_dom';
  return countOf(design, step) >= design.maxIterations ? 'limit' : null;
}

export const baselineArtifact = (version: number, type: 'png' | 'json') => `baseline-${version}.${type}`;

export const iterationArtifacts = (number: number) => ({
  page: `page-${number}.png`,
  diff: `diff-${number}.png`,
  comparison: `comparison-${number}.json`,
});
