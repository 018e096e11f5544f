import { z } from 'zod';
import { messageSchema } from '../../messages/schema.ts';
import { BACKOFF_REASONS } from '../continuation/constants.ts';
import { PURPOSES, type Purpose, ROLES, STAGES, TIERS } from '../roles.ts';
import { agentNameSchema, contestSchema as entriesSchema } from '../settings.ts';
import { attemptRecordSchema, attemptSchema, failureSchema, findingSchema, sessionSchema } from './attempt.ts';
import { contestSchema } from './contest.ts';
import { playedSchema } from './pages.ts';
import { declaredSchema, observationSchema, proofSchema, reviewSchema, riskSchema } from './proof.ts';
import { outcomeSchema, specSchema } from './spec.ts';
import { TASK_STATUSES } from './statuses.ts';
import { failureReason, moment, strings, usageSchema } from './values.ts';

const stepSchema = z.object({ text: z.string(), done: z.boolean() });

/** A task as a plan describes it. */
export const sectionSchema = z.object({
  key: z.string(),
  title: z.string(),
  files: strings,
  dependsOn: strings,
  specialty: z.string(),
  tier: z.enum(TIERS),
  verify: z.string().nullable(),
  steps: z.array(stepSchema),
  /** Changes when the section's text does, ticks aside. */
  digest: z.string(),
});
export type Section = z.infer<typeof sectionSchema>;

const waitSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('backoff'), reason: z.enum(BACKOFF_REASONS), until: moment }),
  // Its agent is paused, with no end while a login is wanted.
  z.object({ kind: z.literal('agent'), reason: failureReason, until: moment.nullable() }),
  z.object({ kind: z.literal('decision'), key: z.string() }),
  z.object({ kind: z.literal('plan'), conditions: z.string() }),
  // For a contest's other entries, or for its outcome.
  z.object({ kind: z.literal('contest') }),
  // Until the sweep continues it, or has it unblocked.
  z.object({ kind: z.enum(['idle', 'blocked']) }),
]);
export type Wait = z.infer<typeof waitSchema>;

const countersSchema = z.object({
  /** Agent calls for this task, in any role. */
  turns: z.number(),
  /** By the gate at which they happened. They count as in a row until the work gets past it. */
  strikes: z.object({ work: z.number(), review: z.number(), land: z.number() }),
  /** Attempts before the task was last given a new start. */
  attemptsBefore: z.number().optional(),
  /** Failures before this index do not count towards a loop. */
  loopFrom: z.number(),
  progress: z.object({
    turnsInARow: z.number(),
    turnsOnStep: z.number(),
    turnsWithoutProgress: z.number(),
    step: z.string().nullable(),
    stepsDone: z.number(),
    lastTurnEndedAt: moment.nullable(),
    firedAt: moment.nullable(),
  }),
  tries: z.partialRecord(z.enum(BACKOFF_REASONS), z.number()),
  escalations: z.number(),
  unblocks: z.number(),
  reassignments: z.number(),
  merges: z.number(),
  missingVerdicts: z.number(),
  rejections: z.number(),
  /** Errors in Zeus's own work around a turn. */
  errors: z.number(),
  createdAt: moment,
  lastActivityAt: moment.nullable(),
  lastContinuedAt: moment.nullable(),
});
export type Counters = z.infer<typeof countersSchema>;

/** The task's next turn, or the one under way. */
const turnSchema = z.object({
  purpose: z.enum(Object.keys(PURPOSES) as Purpose[]),
  /** How it is introduced: as a new attempt, the rest of one, after an escalation, or from a summary. */
  cue: z.enum(['new', 'trimmed', 'continue', 'stuck', 'compact']),
  /** Whether it begins an attempt, or belongs to the one under way. */
  beginsAttempt: z.boolean(),
  /** Who took the latest turn, and where. */
  agent: agentNameSchema.nullable(),
  worker: z.object({ name: z.string(), site: z.string() }).optional(),
  /** The conversation of another role's turn, for as long as that may be asked to mend its answer. */
  guest: sessionSchema.optional(),
  /** What Zeus could not read in the last turns' output. The next turn is told the last, with what a judge `wrote`. */
  complaints: z.array(z.object({ text: messageSchema, wrote: z.string().optional() })).optional(),
});
export type TaskTurn = z.infer<typeof turnSchema>;

/** A project's checks and tests as they stood at a commit. */
const testSnapshotSchema = z.object({
  commit: z.string(),
  checks: z.array(
    z.object({
      name: z.string(),
      command: z.string(),
      folder: z.string(),
      definition: z.string(),
      setup: strings.optional(),
    }),
  ),
  /** False when the tests did not get as far as running. */
  coversTests: z.boolean(),
});
export type TestSnapshot = z.infer<typeof testSnapshotSchema>;

/** How a task stands with the tests and checks that judge it. */
const testGuardSchema = z.object({
  /** The snapshots that its earlier attempts failed. Their tests bind it as the landed ones do. */
  failed: z.array(testSnapshotSchema).optional(),
  /** A change to the test snapshot that is before the architect. */
  disputed: failureSchema.optional(),
  /**
   * The architect's word that a test or check is wrong. `of` is the gist of the one change that it allows, or null
   * when the tester is yet to make a correction.
   */
  ruling: z.object({ notes: z.string(), of: z.string().nullable() }).optional(),
  /** Specs and scenarios that it tried to change. */
  discarded: strings.optional(),
  /** Once it has landed: what it changed in tests or checks that were there before. */
  diff: z.string().optional(),
  /** The tests that failed on its work and then passed, or failed without it too. */
  flaky: strings.optional(),
  /** The commands whose failure a person has let it land with. */
  waived: strings.optional(),
});

/** What shows that a task's work does what was asked. */
const evidenceSchema = z.object({
  declared: declaredSchema.optional(),
  review: reviewSchema.optional(),
  /**
   * The work has passed its checks, and can be proved. `artifact` has what they showed, where code has changed, and
   * `pages` what its scenarios did.
   */
  checked: z
    .object({ artifact: z.string().optional(), checkFiles: strings, pages: z.array(playedSchema).optional() })
    .optional(),
  /** The work replaces or mends this commit's, and so is checked and proved against what was there before that. */
  replaces: z.string().optional(),
  /** That commit without the work that is replaced, where this is not simply its parent. */
  before: z.string().optional(),
  proof: proofSchema.optional(),
  risks: z.array(riskSchema).optional(),
  observed: z.array(observationSchema).optional(),
  /** The artifact with tests that the reviewer has left. Its `findings` wait here until those have been tried. */
  offered: z.object({ artifact: z.string(), findings: z.array(findingSchema).optional() }).optional(),
  /** The reviewer's test files that have become part of the work. */
  addedTests: strings.optional(),
  /** The author has had its further turn for missing proof, and the one for a reviewer's failing test. */
  wasAskedForProof: z.boolean().optional(),
  wasShownFailure: z.boolean().optional(),
  /** Once it has landed: whether its commit changes code. */
  needsTest: z.boolean().optional(),
});

export const ANSWERS = ['unclear', 'already_done', 'mistaken', 'flaky', 'unrelated', 'no_reply'] as const;

/** What an agent says of its task, beside its work or in place of any. None of it is evidence. */
const accountSchema = z.object({
  /** The subject of its commit. */
  title: z.string().optional(),
  summary: z.string().optional(),
  /** The paths of the pages that it has changed. */
  pages: strings.optional(),
  answer: z.string().optional(),
  outcome: z.enum(ANSWERS).optional(),
  /** Why the task needs a plan. */
  plan: z.string().optional(),
});
export type Account = z.infer<typeof accountSchema>;

/** What a task's agent holds to be wrong in the plan, and the architect's ruling once there is one. */
const amendmentSchema = z.object({
  proposed: z.string(),
  ruling: z.object({ isApproved: z.boolean(), notes: z.string() }).optional(),
});

const notesSchema = z.object({
  /** For the next turn, from the user or the architect. */
  next: z.string(),
  /** Every note that the user has sent, and those that no turn has been given yet. */
  all: strings.optional(),
  unread: strings.optional(),
});

/**
 * Any piece of work that an agent does: a spec, its progress and its outcome. Planning, writing tests and healing are
 * tasks too, so that attempts, retries and landing exist once. Their keys start with `@`, which a section's key can't.
 */
export const taskSchema = sectionSchema.extend({
  spec: specSchema,
  title: messageSchema,
  role: z.enum(ROLES),
  /** What the task is to do where no section says so, such as the failures that a healer must fix. */
  instructions: z.string(),
  layer: z.number(),
  /** The result does not turn on it, so nobody is asked when its retries are spent. */
  isOptional: z.boolean().optional(),
  /** The agent that the user chose for this task alone. */
  agent: agentNameSchema.nullable(),
  /** What it has in place of the run's settings. The model is named for one agent. */
  overrides: z
    .object({
      model: z.object({ agent: agentNameSchema, name: z.string() }).optional(),
      contest: entriesSchema.optional(),
    })
    .optional(),

  notes: notesSchema,

  // Its progress
  status: z.enum(TASK_STATUSES),
  stage: z.enum(STAGES),
  /** When the task reached its stage. Orders the merge queue. */
  stagedAt: moment,
  wait: waitSchema.nullable(),
  turn: turnSchema,
  attempt: attemptSchema,
  earlier: z.array(attemptRecordSchema),
  failures: z.array(failureSchema),
  testGuard: testGuardSchema,
  evidence: evidenceSchema,
  /** They are stored as lessons once it lands. `paths` are the files that one names. */
  lessons: z.array(z.object({ text: z.string(), source: z.enum(['agent', 'comment']), paths: strings })).optional(),
  amendments: z.array(amendmentSchema).optional(),
  contest: contestSchema.optional(),
  /** A person has asked that its next attempt be a contest. */
  wantsContest: z.boolean().optional(),
  /** A person is at it, in `dir` once that is ready. */
  takeover: z.object({ dir: z.string().optional() }).optional(),
  counters: countersSchema,
  usage: usageSchema,
  usageByRole: z.partialRecord(z.enum(ROLES), usageSchema),
  account: accountSchema.optional(),
  /** Git has its landing, which the record had missed. */
  isInGit: z.boolean().optional(),

  /** Its earlier landing, when a revised plan has it run again. */
  redoOf: z.string().nullable(),

  // Its end
  outcome: outcomeSchema.nullable(),
  /** A revised plan no longer has it, or its contest is over. It does not count towards the result. */
  superseded: z.boolean(),
  /** Why it ended without landing, or why a person is being asked about it. */
  reason: messageSchema.nullable(),
  startedAt: moment.nullable(),
  endedAt: moment.nullable(),
});
export type Task = z.infer<typeof taskSchema>;

/** Where work can fail. */
export type Gate = keyof Counters['strikes'];
