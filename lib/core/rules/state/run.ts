import { z } from 'zod';
import { messageSchema } from '../../messages/schema.ts';
import { ROLES } from '../roles.ts';
import { agentNameSchema, settingsSchema } from '../settings.ts';
import type { Decision } from './decision.ts';
import { environmentSchema } from './environment.ts';
import type { Job } from './job.ts';
import { commitStyleSchema, projectConfigSchema, projectFactsSchema } from './project.ts';
import { GRADES, PHASE_STATUSES, PHASES, RESULTS, RUN_STATUSES } from './statuses.ts';
import type { Task } from './task.ts';
import { testsSchema } from './tests.ts';
import { failureReason, moment, strings, usageSchema } from './values.ts';

const phase = z.enum(PHASES);

const phaseStateSchema = z.object({ status: z.enum(PHASE_STATUSES), completedAt: moment.nullable() });

const clockSchema = z.object({
  /** When the run was last looked at. */
  at: moment,
  /** Time during which a job was running, up to then. */
  workedMs: z.number(),
  progressAt: moment,
  /** When the engine must look at the run again although nothing has happened. */
  wakeAt: moment.nullable(),
});

const amounts = z.object({ usd: z.number(), tokens: z.number() });

/** The day as the store has it when a signal arrives. A run has this only while a cap is set. */
const todaySchema = z.object({ day: z.string(), endsAt: moment, cap: amounts.partial(), spent: amounts });
export type Today = z.infer<typeof todaySchema>;

const allowanceSchema = z.object({
  /** What had been used when the user last granted the budget anew, and how often that was. */
  granted: amounts.extend({ minutes: z.number(), times: z.number() }),
  /** For a run that is a step of another: what that one and its other steps have used. */
  others: amounts.extend({ minutes: z.number() }).optional(),
  today: todaySchema.optional(),
  /** What all runs had used that day when the user last let this one go past the cap. */
  capGrant: amounts.extend({ day: z.string(), times: z.number() }).optional(),
});

const agentsSchema = z.object({
  /** The installed agents that use a model, which a decision may offer. */
  available: z.array(agentNameSchema),
  /** The judging roles that this run has an agent for. */
  judges: z.array(z.enum(ROLES)),
  /** Agents that their provider has turned away. An error that only a person can mend has no end; `asked` is its decision's key. */
  pauses: z.partialRecord(
    agentNameSchema,
    z.object({ reason: failureReason, until: moment.nullable(), asked: z.string().optional() }),
  ),
  /** For each agent: whether it has worked in this run, and the unknown error that its last turns began with. */
  starts: z
    .partialRecord(
      agentNameSchema,
      z.object({ hasWorked: z.boolean(), signature: z.string().optional(), times: z.number().optional() }),
    )
    .optional(),
  /** The agents for which Zeus names no model, as the user chose after one was refused. */
  ownModels: z.array(agentNameSchema).optional(),
});

const pushedSchema = z.object({
  pullRequest: z.string().nullable(),
  /** The branch's name on the remote. */
  branch: z.string().optional(),
  /** Where no pull request could be opened: what it would have said. */
  title: z.string().optional(),
  text: z.string().optional(),
});
export type Pushed = z.infer<typeof pushedSchema>;

/** Why work that was to be pushed is not. `overtaken`: the remote branch has gained other commits meanwhile. */
const notPushedSchema = z.object({ why: z.enum(['declined', 'overtaken', 'failed']), cause: messageSchema });
export type NotPushed = z.infer<typeof notPushedSchema>;

/** A run without its kind's state, and without its tasks, decisions and jobs, which are stored apart. */
export const runStateSchema = z.object({
  id: z.string(),
  kind: z.string(),
  description: z.string(),
  /** The project's name, for headings and downloads. */
  name: z.string(),
  settings: settingsSchema,
  /** Also the run's identity in git, which outlives any one database. */
  startedAt: moment,
  /** What a state file said of a run that this database had never seen. */
  adopted: z.object({ phase, planned: z.boolean(), implemented: z.boolean(), log: z.string() }).nullable(),
  /** When it was last restored from a backup while open. It may have gone on after that backup was taken. */
  restoredAt: moment.optional(),

  /** For a follow-up: the first of the runs that share its pull request. */
  line: z.string().optional(),
  /** The run that it follows up, for as long as it waits for the earlier runs of its line. It has no branch until then. */
  waitsFor: z.string().optional(),
  /** Zeus started it by itself, for that pull request. */
  isRound: z.boolean().optional(),
  /** The run of which it is a step. That one passes its questions on, and tells of its end. */
  parent: z.string().optional(),
  /** The runs whose work its branch has too, so that they are applied when it is. */
  carries: z.array(z.string()).optional(),

  // Its project
  dir: z.string(),
  /** Where `dir` lies in its repository, unless it is the top. */
  subfolder: z.string().optional(),
  /** Names its repository for lessons. */
  repository: z.string().optional(),
  /** Its agents read text from a forge, which anybody may have written. */
  readsOutsiders: z.boolean().optional(),
  config: projectConfigSchema.optional(),
  environment: environmentSchema.optional(),
  commitStyle: commitStyleSchema.optional(),
  /** The toolchains that the project used, or its description named, when the run began. */
  tools: strings,
  /** What the user had checked out when a run began in their repository; null for a detached HEAD. */
  startedOn: z.string().nullish(),
  /** Where the work of the runs that it follows up began. Applying it brings theirs too. */
  forkedAt: z.string().optional(),
  branch: z.string(),
  /** The user's commit that the branch began from. */
  base: z.string().optional(),
  /** Its branch has a commit of the user's uncommitted files, which is theirs alone to commit or publish. */
  hasUncommitted: z.boolean().optional(),
  /** Tasks found on the branch when the run began. They are never run again. */
  landedBefore: z.record(
    z.string(),
    z.object({
      commit: z.string(),
      attempts: z.number(),
      openFinding: z.string().optional(),
      unproved: z.string().optional(),
    }),
  ),
  project: projectFactsSchema,

  /** How often the checks have been tried before the first task, and whether the project seems to have tests. */
  readiness: z
    .object({
      surveys: z.number(),
      hasTests: z.boolean(),
      /** Why checks may have failed then. */
      causes: z.array(messageSchema).optional(),
      /** Tasks have begun without waiting for that. */
      isBeside: z.boolean().optional(),
      isSettled: z.boolean().optional(),
    })
    .optional(),

  // Where it stands
  status: z.enum(RUN_STATUSES),
  phase,
  /** Where the run is within its phase. The names are its kind's. */
  step: z.string().nullable(),
  /** Those that have been begun or skipped. */
  phases: z.partialRecord(phase, phaseStateSchema),
  /** The cause of a pause that the user did not ask for. */
  halt: messageSchema.nullable(),
  /** Why the user ended the run early. It goes on to its report. */
  stopped: messageSchema.nullable(),

  jobCount: z.number(),
  clock: clockSchema,
  agents: agentsSchema,
  agentCalls: z.number(),
  /** It includes `childUsage`: what each run that is one of its steps has used, by its id. */
  usage: usageSchema,
  childUsage: z.record(z.string(), usageSchema.extend({ agentCalls: z.number().optional() })).optional(),
  allowance: allowanceSchema,

  // What comes of it
  tests: testsSchema,
  errors: z.array(z.object({ grade: z.enum(GRADES), phase, message: messageSchema, at: moment })),
  /** Parts of the request that the agent is known not to meet. Any one rules out SUCCESS. */
  caveats: z.array(messageSchema),
  result: z.enum(RESULTS).nullable(),
  finishedAt: moment.nullable(),
  /** True once the run has given up its folder and worktrees. */
  closed: z.boolean(),
  applied: z.object({ ok: z.boolean(), message: messageSchema, canMend: z.boolean().optional() }).nullable(),
  pushed: pushedSchema.optional(),
  notPushed: notPushedSchema.optional(),
});

export interface Run<Own = unknown> extends z.infer<typeof runStateSchema> {
  /** What only its kind knows. */
  own: Own;
  /** The data folder on whose machine `dir` is. */
  site?: string;
  tasks: Task[];
  decisions: Decision[];
  /** Open jobs only. */
  jobs: Job[];
}
