import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { english, say } from '../../core/messages/index.ts';
import { describeIssues } from '../../core/messages/issues.ts';
import { readJson } from '../../core/messages/json.ts';
import type { Message } from '../../core/messages/message.ts';
import { causeOf, orMissing, Problem } from '../../core/messages/problem.ts';
import type { RunWithRules } from '../../core/rules/kind-rules.ts';
import { commitOf } from '../../core/rules/outcome.ts';
import { ARTIFACTS, DOCS, STATE_FILE } from '../../core/rules/paths.ts';
import { resultOf } from '../../core/rules/result.ts';
import { plannedTasks } from '../../core/rules/run.ts';
import { GRADES, PHASE_STATUSES, PHASES, type Phase } from '../../core/rules/state/statuses.ts';
import { iso } from '../../core/rules/state/values.ts';
import { MAX_DESCRIPTION_LENGTH } from '../../project/descriptions/limits.ts';

const VERSION = 1;

const time = z.string().refine((text) => !Number.isNaN(Date.parse(text)), 'Expected a date and time');
const anyCase = <T extends readonly [string, ...string[]]>(values: T) => z.string().toLowerCase().pipe(z.enum(values));
const phaseSchema = z.object({ status: anyCase(PHASE_STATUSES) });

/** What resuming needs. Fields that only add detail fall back to nothing rather than make the file unusable. A kind reads its own. */
const stateSchema = z.looseObject({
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
  kind: z.string().toLowerCase().optional(),
  runId: z.string().optional().catch(undefined),
  agent: z.string().optional(),
  driver: z.object({ home: z.string(), site: z.string() }).optional().catch(undefined),
  cancelled: z.boolean().optional(),
  usage: z.object({ inputTokens: z.number(), outputTokens: z.number(), costUsd: z.number().nullable() }).optional(),
});
export type StateFile = z.infer<typeof stateSchema>;

export const isUnfinished = (state: StateFile) =>
  !state.cancelled && ['pending', 'in_progress'].includes(state.phases.report.status);

const corrupt = (path: string, cause: Message) =>
  new Problem(409, 'state_corrupt', say.project.stateCorrupt({ path, cause }));

/** Null when the folder has none. A file that can't be understood is refused, and left as it is. */
export async function readStateFile(dir: string, folder = DOCS): Promise<StateFile | null> {
  const path = join(dir, folder, STATE_FILE);
  let json: { version?: unknown } | null;
  try {
    const bytes = await readFile(path).catch(orMissing);
    if (!bytes) return null;
    json = readJson(new TextDecoder().decode(bytes)) as typeof json;
  } catch (error) {
    throw corrupt(path, causeOf(error));
  }
  if (typeof json?.version === 'number' && json.version > VERSION) {
    throw new Problem(409, 'state_newer', say.project.stateNewer({ path, version: json.version, known: VERSION }));
  }
  return readPart(dir, json, stateSchema, folder);
}

/** The fields of a folder's state file that a schema names. */
export function readPart<T>(dir: string, state: unknown, schema: z.ZodType<T>, folder = DOCS): T {
  const part = schema.safeParse(state);
  if (part.success) return part.data;
  throw corrupt(join(dir, folder, STATE_FILE), describeIssues(part.error, 1));
}

/** What a kind of run adds: its own fields, and the results of its first phases. */
export interface OwnState {
  fields: object;
  parsing?: object;
  planning?: object;
}

function phaseResult(subject: RunWithRules, phase: Phase, own?: OwnState): unknown {
  const { run } = subject;
  const { verdict, passed, total, healerLoops } = run.tests;
  const ended = typeof run.phases[phase]?.completedAt === 'number';
  switch (phase) {
    case 'parsing':
    case 'planning':
      return own?.[phase];
    case 'implementation': {
      const tasks = plannedTasks(run).map((task) => ({
        key: task.key,
        status: task.status,
        attempts: task.attempt.number,
        commit: commitOf(task),
      }));
      return tasks.length > 0 ? { tasks } : undefined;
    }
    case 'testing':
      return ended || total > 0 ? { verdict, passed, total, healerLoops } : undefined;
    case 'report':
      return ended ? resultOf(subject) : undefined;
  }
}

export function renderStateFile(subject: RunWithRules, own?: OwnState, driver?: StateFile['driver']): string {
  const { run } = subject;
  const phases = PHASES.map((phase) => {
    // The file's format has all five phases, so one that the kind lacks is written as done.
    const unbegun = { status: subject.rules.phases[phase] ? 'pending' : 'completed', completedAt: null };
    const { status, completedAt } = run.phases[phase] ?? unbegun;
    const errors = run.errors.filter((error) => error.phase === phase).map(({ message }) => english(message));
    const entry = {
      status,
      completedAt: completedAt === null ? undefined : iso(completedAt),
      step: (phase === run.phase && run.step) || undefined,
      result: phaseResult(subject, phase, own),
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
    errors: run.errors.map((error) => ({ ...error, message: english(error.message), at: iso(error.at) })),
    artifacts: ARTIFACTS,
    runId: run.id,
    driver,
    kind: run.kind,
    ...own?.fields,
    branch: run.branch,
    agent: run.settings.agent,
    usage: run.usage,
    cancelled: run.status === 'cancelled' || undefined,
  };
  return `${JSON.stringify(state, null, 2)}\n`;
}
