// What a design run knows beyond any other run.

import type { Message } from '../../core/messages/message.ts';
import type { Draft, KindTypes } from '../../core/rules/kind-rules.ts';
import type { Run } from '../../core/rules/state/run.ts';
import type { Rates } from '../../project/browser/compare/comparison.ts';
import type { JobContext } from '../../shared/jobs/context.ts';
import { designSays } from './messages/index.ts';
import type { Design, Iteration, STEPS } from './schema.ts';

export const DEFAULT_MAX_ITERATIONS = 10;
export type DesignStep = (typeof STEPS)[number];

/** Shown beside a step's rate. Reaching one changes nothing. */
export const REFERENCE_RATES: Record<DesignStep, number> = { 1: 60, 2: 70, 3: 90 };

/** Always these, in this order, with none recommended. */
export const MENU = [
  { key: '1', label: designSays.extract },
  { key: '2', label: designSays.fixFromImage },
  { key: '3', label: designSays.fixFromDom },
  { key: 'Y', label: designSays.finish, alias: '완료' },
  { key: 'S', label: designSays.abort, alias: '취소' },
];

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

/** In the worktree: the pictures that a step's agent is given. They are never committed. */
export const ATTACHMENTS = '.zeus/design';

export interface DesignTypes extends KindTypes {
  state: Design;
  jobs: {
    measure: { commit: string; rates: Rates | null; scale: number | null; problem: Message | null };
    fetch_baseline: { problem: Message | null };
    revert: null;
  };
  events: {
    measured: { iteration: number } & Pick<Iteration, 'step' | 'rates' | 'problem'>;
    restored: { iteration: number };
  };
  signals: { go_back: { iteration: number } };
  decisions: 'design_menu';
}

export type DesignRun = Run<Design>;
export type DesignDraft = Draft<DesignTypes>;
export type DesignContext = JobContext<DesignTypes>;
