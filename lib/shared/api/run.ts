import { z } from 'zod';
import { BACKOFF_REASONS } from '../../core/rules/continuation/constants.ts';
import { ROLES, STAGES, TIERS } from '../../core/rules/roles.ts';
import { AGENT_NAMES, settingsSchema } from '../../core/rules/settings.ts';
import { findingSchema, OUTCOMES } from '../../core/rules/state/attempt.ts';
import { riskSchema } from '../../core/rules/state/proof.ts';
import {
  DOINGS,
  GRADES,
  PHASE_STATUSES,
  PHASES,
  REASONS_TO_RUN,
  RESULTS,
  RUN_STATUSES,
  SEVERITIES,
  TASK_STATUSES,
} from '../../core/rules/state/statuses.ts';
import { usageSchema } from '../../core/rules/state/values.ts';
import { refusedSchema } from './checks.ts';
import { contestJsonSchema } from './contest.ts';
import { reviewJsonSchema } from './review.ts';
import { testsJsonSchema } from './tests.ts';

const time = z.iso.datetime();
const text = z.string().nullable();

const attemptSchema = z.object({
  number: z.int(),
  outcome: z
    .enum(OUTCOMES)
    .nullable()
    .describe('Null while it is under way, or where an earlier release did not record it.'),
  cause: text.describe('Why it did not land.'),
  commit: text,
  agent: z.enum(AGENT_NAMES).nullable(),
  conversation: text.describe("The agent's own id for it."),
  ref: text.describe('Where its work is, while that has not landed or gone on to a later attempt.'),
  diff: text.describe('The artifact with its diff, once a later attempt has begun.'),
  checks: z.array(z.object({ command: z.string(), ok: z.boolean() })),
  leftOut: z.array(z.string()).describe('Changes that are no part of the work, each with the reason.'),
  findings: z
    .array(
      z.object({
        severity: z.enum(SEVERITIES),
        file: text,
        line: z.number().nullable(),
        issue: z.string(),
        reproduced: findingSchema.shape.reproduced.describe("A test of the reviewer's has shown it."),
      }),
    )
    .nullable()
    .describe('Null without a review.'),
  usage: usageSchema.nullable(),
  startedAt: time.nullable(),
  endedAt: time.nullable(),
});

const taskSchema = z.object({
  key: z.string(),
  title: z.string(),
  activeForm: z.string(),
  status: z.enum(TASK_STATUSES),
  attempts: z.int(),
  history: z.array(attemptSchema).describe('Its attempts, the first first.'),
  layer: z.int(),
  dependsOn: z.array(z.string()),
  files: z.array(z.string()),
  specialty: z.string(),
  tier: z.enum(TIERS),
  role: z.enum(ROLES),
  stage: z.enum(STAGES),
  steps: z.array(z.object({ text: z.string(), done: z.boolean() })),
  wait: z
    .object({
      kind: z.enum(['backoff', 'agent', 'decision', 'plan', 'contest', 'idle', 'blocked']),
      reason: z.enum([...BACKOFF_REASONS, 'auth']).optional(),
      until: time.nullable(),
    })
    .nullable(),
  agent: z.enum(AGENT_NAMES).nullable().describe('The agent of its latest turn.'),
  worker: text.describe('The worker of its latest turn.'),
  commit: text,
  reason: text.describe('Why it did not land, or why its last attempt failed.'),
  startedAt: time.nullable(),
  endedAt: time.nullable(),
  usage: usageSchema,
  usageByRole: z.partialRecord(z.enum(ROLES), usageSchema),
  contest: contestJsonSchema.optional().describe('Its latest contest.'),
  canTakeOver: z.boolean(),
  takeover: z
    .object({ dir: z.string(), command: text.describe("It resumes the agent's conversation, in that folder.") })
    .optional()
    .describe('A person has taken it over, and edits it there until the run is resumed.'),
  entry: z.object({ of: z.string(), number: z.int() }).optional().describe('It is a rival attempt at that task.'),
});

export const commonDecisionSchema = z.object({
  id: z.string(),
  status: z.enum(['open', 'answered', 'withdrawn']),
  kind: z.string(),
  task: text,
  question: z.string(),
  takesNote: z.boolean().describe('Whether any agent would follow a note that comes with the answer.'),
  evidence: z.array(z.object({ label: z.string(), text: z.string() })),
  options: z.array(
    z.object({
      key: z.string(),
      label: z.string(),
      alias: z.string().optional(),
      disabled: z.string().optional().describe("Why it can't be chosen now."),
      needsNote: z.boolean().optional(),
    }),
  ),
  default: text.describe('The key of the option that `auto` oversight takes.'),
  answer: z
    .object({
      option: z.string(),
      note: z.string(),
      by: z.enum(['user', 'auto']),
      name: z.string().optional().describe('Of the token that answered.'),
      at: time,
    })
    .nullable(),
});

/** What the JSON of a run has whatever its kind. */
export const commonRunSchema = z.object({
  id: z.string(),
  kind: z.string(),
  status: z.enum(RUN_STATUSES),
  result: z.enum(RESULTS).nullable(),
  phase: z.enum(PHASES),
  dir: z.string(),
  branch: z.string(),
  shownBranch: text.describe('The branch that has its work, or that it has verified. Null where it has left none.'),
  tasks: z.array(taskSchema),
  tests: testsJsonSchema,
  risks: z
    .array(riskSchema.extend({ task: z.string(), text: z.string() }))
    .describe('What the landed work does that no test shows, the gravest first.'),
  review: reviewJsonSchema.nullable().describe('Once a change, verify or milestone run has ended with work to review.'),
  decisions: z.array(commonDecisionSchema),
  usage: usageSchema.describe('With that of the runs that are its steps.'),
  childUsage: z.record(z.string(), usageSchema).default({}).describe('What each of those has used, by its id.'),
  description: z.string(),
  agent: z.enum(AGENT_NAMES),
  oversight: z.enum(['auto', 'ask']),
  budget: settingsSchema.shape.budget.unwrap().describe('What the run may use in all, with any further grants.'),
  layers: z.boolean(),
  takesNotes: z.boolean().describe('False where the tasks are done from templates, which follow no words.'),
  agentCalls: z.int(),

  followsUp: z.array(z.string()).describe('The descriptions of the runs that this one follows up.'),
  phases: z
    .partialRecord(z.enum(PHASES), z.object({ title: z.string(), status: z.enum(PHASE_STATUSES) }))
    .describe('Those that its kind has, in their order.'),
  workflowTasks: z.array(taskSchema).describe('Planning, writing tests, healing, and the entries of contests.'),
  errors: z.array(z.object({ grade: z.enum(GRADES), phase: z.enum(PHASES), message: z.string() })),
  headline: text.describe('Once the run has ended: its result in a sentence.'),
  shortfalls: z.array(z.string()).describe('Once the run has ended: what kept it from SUCCESS.'),
  closedFindings: z.array(z.string()).describe('Findings in landed work that a person or the architect set aside.'),
  refused: refusedSchema,
  remarks: z
    .array(z.string())
    .describe("Claims that rest on a model's judgement, failures that were there before the run, and flaky tests."),
  checks: z
    .array(
      z.object({
        command: z.string(),
        source: text,
        standing: z.enum(['passed', 'failed', 'old', 'blind']),
        failures: z.array(z.string()),
      }),
    )
    .describe("The project's checks on the branch as it stands. `old` and `blind` failed before the run."),
  startCommands: z.array(z.string()),
  applied: z.object({ ok: z.boolean(), message: z.string() }).nullable(),
  canApply: z.boolean().describe('Whether its branch has work that the folder has not been given.'),
  canMend: z.boolean().describe("Apply was refused, since the branch does not go with the folder's newer commits."),
  canStart: z.boolean().describe('Whether its project has an app to preview.'),
  pushed: z
    .object({
      pullRequest: text,
      branch: z.string().optional().describe('On the remote.'),
      title: z.string().optional().describe('With `text`, for a pull request that you have to open yourself.'),
      text: z.string().optional(),
    })
    .nullable(),
  canPush: z.boolean().describe("False where its branch holds the user's uncommitted files."),
  canFollowUp: z.boolean(),
  waitsFor: text.describe('The run that it follows up, while it waits its turn.'),
  adoptedFrom: z.enum(PHASES).nullable().describe('Where the run had stopped, if it was taken up from its state file.'),
  atWork: z
    .array(
      z.object({
        task: text,
        what: z.enum(DOINGS),
        command: z.string().optional(),
        why: z.enum(REASONS_TO_RUN).optional(),
        usualMs: z.number().optional().describe('How long the command took the last time.'),
        done: z.int().optional(),
        total: z.int().optional(),
        since: time,
      }),
    )
    .describe('What Zeus itself is running now, once that has taken a second.'),
  halt: text.describe('The fatal error that paused the run.'),
  settled: z.boolean().describe('Nothing is at work on the run, and nothing will be until a person acts.'),
  startedAt: time,
  finishedAt: time.nullable(),
  seq: z.int().describe('The last event that this state includes.'),
});

export type CommonRunJson = z.infer<typeof commonRunSchema>;
export type AttemptJson = z.infer<typeof attemptSchema>;
export type TaskJson = z.infer<typeof taskSchema>;
export type CommonDecisionJson = z.infer<typeof commonDecisionSchema>;
