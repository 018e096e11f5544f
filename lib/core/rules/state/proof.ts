// What has been shown of a task's work, and what its author and its reviewer have said towards that.

import { z } from 'zod';
import { messageSchema } from '../../messages/schema.ts';
import { appAccessSchema, pageScenarioSchema } from './pages.ts';
import { strings } from './values.ts';

export const STRENGTHS = ['proved', 'needs_no_test', 'weak', 'missing', 'contradicted'] as const;

/** Why a row of the evidence is not proved. */
export const DOUBTS = [
  ...['failed', 'weak', 'skipped', 'missing', 'flaky', 'faults'],
  ...['no_scenario', 'left_out', 'not_run', 'not_landed', 'check_fails', 'no_checks', 'not_measured'],
  ...['no_own_test', 'no_named_test', 'unknown_test', 'passes_before', 'only_names', 'no_assertion'],
  ...['reads_source', 'unguarded', 'unconfirmed', 'out_of_time', 'scenario_proves_nothing'],
  ...['not_judged', 'finding_open', 'data_lost', 'data_unseen'],
] as const;
export type Doubt = (typeof DOUBTS)[number];

/** Whether evidence of this strength allows SUCCESS. */
export const isShown = ({ strength }: { strength: (typeof STRENGTHS)[number] }) =>
  strength === 'proved' || strength === 'needs_no_test';

/** What an author says where its change can't have a test that fails without it, or shows on a page. */
export const declaredSchema = appAccessSchema.extend({
  scenarios: z.array(pageScenarioSchema).optional(),
  isRefactoring: z.boolean().optional(),
  /** Why no test can show it in this project. */
  untestable: z.string().optional(),
});
export type Declared = z.infer<typeof declaredSchema>;

/** One thing that the user asked for, as the reviewer lists it. */
const claimSchema = z.object({
  quote: z.string(),
  tests: strings,
  /** The changed files that meet it. */
  files: strings,
  isUntestable: z.boolean().optional(),
});
export type Claim = z.infer<typeof claimSchema>;

/** What a review says beside its findings. */
export const reviewSchema = z.object({
  claims: z.array(claimSchema).optional(),
  deniesRefactoring: z.boolean().optional(),
  agreesUntestable: z.boolean().optional(),
});
export type Review = z.infer<typeof reviewSchema>;

const provedClaimSchema = z.object({
  /** Null stands for the whole task. */
  quote: messageSchema.nullable(),
  strength: z.enum(STRENGTHS),
  doubt: z.enum(DOUBTS).optional(),
  /** Those that prove it, or else those that were meant to. */
  tests: strings,
  isRefactoring: z.boolean().optional(),
  isJudgement: z.boolean().optional(),
  /** Its `tests` are the titles of scenarios that Zeus has played in a browser. */
  isPlayed: z.boolean().optional(),
});
export type ProvedClaim = z.infer<typeof provedClaimSchema>;

/** `part`: a function or a statement, by its name. `unrun`: a line. `mutant`: a small fault, as a diff of its line. */
export const spotSchema = z.object({
  type: z.enum(['part', 'unrun', 'mutant']),
  file: z.string(),
  line: z.number(),
  text: z.string(),
});
export type WeakSpot = z.infer<typeof spotSchema>;
export type CodePlace = Omit<WeakSpot, 'type'>;

/** The lists hold only the first few. */
export const proofSchema = z.object({
  claims: z.array(provedClaimSchema),
  /** The change's own tests that also pass without it. */
  passedBefore: strings,
  /** What none of the tests that were tried notices. */
  unnoticed: z.array(spotSchema),
  /** How many parts and mutants there was no time for. */
  untried: z.number(),
  /** The changed files in a language that Zeus does not parse. */
  coarse: strings,
  unclaimed: z.array(spotSchema),
  /** The author's reason, where a claim rests on it. */
  untestable: z.string().optional(),
  /** The artifact with its `ProofDetails`. */
  details: z.string().optional(),
});
export type Proof = z.infer<typeof proofSchema>;

/** The gravest first. */
export const RISKS = [
  ...['edited_migration', 'duplicate_migration', 'deleted_file', 'removed_export'],
  ...['new_dependency', 'new_suppression', 'unclaimed_change'],
] as const;

export const riskSchema = z.object({
  kind: z.enum(RISKS),
  file: z.string(),
  line: z.number().optional(),
  /** The export, the package, the suppression, the function, or the migration that has the same number. */
  name: z.string().optional(),
});
export type Risk = z.infer<typeof riskSchema>;

/**
 * What a verification has seen at a place. A test or a check is `broken`. Tests are `weakened` if the change passes
 * only because they no longer demand what they did, and are otherwise `changed`.
 */
export const observationSchema = z.object({
  type: z.enum(['broken', 'weakened', 'changed']),
  file: z.string().nullable(),
  line: z.number().nullable(),
  text: messageSchema,
});
export type Observation = z.infer<typeof observationSchema>;
