import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { MAX_DESCRIPTION_LENGTH } from '../descriptions/limits.ts';
import type { Milestone } from '../kinds/milestone/state.ts';
import { describeIssues } from '../messages/issues.ts';
import { messageOf, orMissing, Problem } from '../messages/problem.ts';
import { ARTIFACTS, DOCS, STATE_FILE } from '../rules/paths.ts';
import { resultOf } from '../rules/result.ts';
import { GRADES, PHASE_STATUSES, PHASES, type Phase, plannedTasks, RUN_KINDS, type Run } from '../rules/run.ts';
import { correctionsSchema } from '../rules/settings.ts';
import { TIERS } from '../rules/task.ts';

const VERSION = 1;

const time = z.string().refine((text) => !Number.isNaN(Date.parse(text)), 'Expected a date and time');
const anyCase = <T extends readonly [string, ...string[]]>(values: T) => z.string().toLowerCase().pipe(z.enum(values));
const phaseSchema = z.object({ status: anyCase(PHASE_STATUSES) });

/** What resuming needs. Fields that only add detail fall back to nothing rather than make the file unusable. */
const stateSchema = z.object({
  version: z.literal(VERSION),
  description: z.string().trim().min(1).max(MAX_DESCRIPTION_LENGTH),
  startedAt: time,
  currentPhase: anyCase(PHASES),
  phases: z.object({
    parsing: phaseSchema,
    planning: phaseSchema,
    implementation: phaseSchema,
    testing: phaseSchema,
    report: phaseSchema,
  }),
  errors: z.array(z.object({ grade: z.enum(GRADES), phase: z.enum(PHASES), message: z.string(), at: time })).catch([]),
  branch: z
    .string()
    .regex(/^zeus[/-][a-z0-9][a-z0-9-]*$/)
    .optional(),
  kind: anyCase(RUN_KINDS).default('build'),
  milestone: z
    .object({
      file: z.string(),
      phase: z.string().optional(),
      all: z.boolean(),
      skip: z.array(z.string()),
      tiers: z.record(z.string(), z.enum(TIERS)),
      planDigest: z.string(),
      confirmed: z.boolean(),
    })
    .optional(),
  corrections: correctionsSchema.optional(),
  followUp: z.object({ requests: z.array(z.string()) }).optional(),
  runId: z.string().optional().catch(undefined),
  agent: z.string().optional(),
  driver: z.object({ home: z.string(), site: z.string() }).optional().catch(undefined),
  cancelled: z.boolean().optional(),
  usage: z.object({ inputTokens: z.number(), outputTokens: z.number(), costUsd: z.number().nullable() }).optional(),
});
export type StateFile = z.infer<typeof stateSchema>;

export const isUnfinished = (state: StateFile) =>
  !state.cancelled && ['pending', 'in_progress'].includes(state.phases.report.status);

/** Null when the folder has none. A file that can't be understood is refused, and left as it is. */
export async function readStateFile(dir: string, folder = DOCS): Promise<StateFile | null> {
  const path = join(dir, folder, STATE_FILE);
  const refuse = (code: string, cause: string) => new Problem(409, code, `${path} ${cause} It was left as it is.`);
  let json: { version?: unknown } | null;
  try {
    const bytes = await readFile(path).catch(orMissing);
    if (!bytes) return null;
    json = JSON.parse(new TextDecoder().decode(bytes));
  } catch (error) {
    throw refuse('state_corrupt', `is corrupt: ${messageOf(error)}.`);
  }
  if (typeof json?.version === 'number' && json.version > VERSION) {
    throw refuse('state_newer', `has version ${json.version}, from a newer Zeus; this one reads version ${VERSION}.`);
  }
  const state = stateSchema.safeParse(json);
  if (state.success) return state.data;
  throw refuse('state_corrupt', `is corrupt: ${describeIssues(state.error, 1)}`);
}

const iso = (ms: number) => new Date(ms).toISOString();

function phaseResult(run: Run, phase: Phase): unknown {
  const { verdict, passed, total, healerLoops } = run.tests;
  const ended = run.phases[phase].completedAt !== null;
  switch (phase) {
    case 'parsing':
      return run.parse;
    case 'planning':
      return run.plan ? { sections: run.plan.sections.length, scenarios: run.plan.scenarios.length } : undefined;
    case 'implementation': {
      const tasks = plannedTasks(run).map(({ key, status, attempts, commit }) => ({ key, status, attempts, commit }));
      return tasks.length > 0 ? { tasks } : undefined;
    }
    case 'testing':
      return ended || total > 0 ? { verdict, passed, total, healerLoops } : undefined;
    case 'report':
      return ended ? resultOf(run) : undefined;
  }
}

/** What it takes to carry out the same tasks again. */
function milestoneState({
  file,
  all,
  rounds,
  upcoming,
  choices,
  planDigest,
  confirmed,
}: Milestone): StateFile['milestone'] {
  const phase = (rounds[0] ?? upcoming)?.phase.id;
  return { file, phase, all, ...choices, planDigest, confirmed: confirmed !== null };
}

export function renderStateFile(run: Run, driver?: StateFile['driver']): string {
  const phases = PHASES.map((phase) => {
    const { status, step, completedAt } = run.phases[phase];
    const errors = run.errors.filter((error) => error.phase === phase).map(({ message }) => message);
    const entry = {
      status,
      completedAt: completedAt === null ? undefined : iso(completedAt),
      step: step ?? undefined,
      result: phaseResult(run, phase),
      errors: errors.length > 0 ? errors : undefined,
    };
    return [phase, entry];
  });
  const state = {
    version: VERSION,
    description: run.description,
    startedAt: iso(run.startedAt),
    currentPhase: run.phase,
    phases: Object.fromEntries(phases),
    errors: run.errors.map((error) => ({ ...error, at: iso(error.at) })),
    artifacts: ARTIFACTS,
    runId: run.id,
    driver,
    kind: run.kind,
    milestone: run.milestone && milestoneState(run.milestone),
    corrections: run.corrections,
    followUp: run.followUp && { requests: run.followUp.requests },
    branch: run.branch,
    agent: run.settings.agent,
    usage: run.usage,
    cancelled: run.status === 'cancelled' || undefined,
  };
  return `${JSON.stringify(state, null, 2)}\n`;
}
