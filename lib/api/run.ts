import { z } from 'zod';
import { isPrepared } from '../engine/missing-folder.ts';
import { designJson, designSchema } from '../kinds/design/json.ts';
import { milestoneJson, milestoneSchema } from '../kinds/milestone/json.ts';
import { activeForm } from '../plans/active-form.ts';
import { allowanceOf, BUDGET_UNITS } from '../rules/budget.ts';
import { BACKOFF_REASONS } from '../rules/continuation/constants.ts';
import { DECISION_KINDS, type Decision, takesNote } from '../rules/decisions.ts';
import { DOINGS, isLeased } from '../rules/jobs.ts';
import { closedFindingsOf, hasWorkToApply, shortfallsOf } from '../rules/result.ts';
import {
  GRADES,
  isOver,
  isPlanned,
  PHASE_STATUSES,
  PHASES,
  plannedTasks,
  RESULTS,
  RUN_KINDS,
  RUN_STATUSES,
  type Run,
} from '../rules/run.ts';
import { AGENT_NAMES, heedsWords, ROLES, settingsSchema } from '../rules/settings.ts';
import { TASK_STATUSES } from '../rules/statuses.ts';
import { ownSteps, STAGES, type Task, TIERS } from '../rules/task.ts';
import { parseSchema } from './request.ts';
import { testsJson, testsSchema } from './tests.ts';

const time = z.iso.datetime();
const text = z.string().nullable();
const usageSchema = z.object({ inputTokens: z.number(), outputTokens: z.number(), costUsd: z.number().nullable() });

const taskSchema = z.object({
  key: z.string(),
  title: z.string(),
  activeForm: z.string(),
  status: z.enum(TASK_STATUSES),
  attempts: z.int(),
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
      kind: z.enum(['backoff', 'agent', 'decision', 'plan', 'idle', 'blocked']),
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
});

export const decisionSchema = z.object({
  id: z.string(),
  status: z.enum(['open', 'answered', 'withdrawn']),
  kind: z.enum(DECISION_KINDS),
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
    }),
  ),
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

export const runSchema = z.object({
  id: z.string(),
  kind: z.enum(RUN_KINDS),
  status: z.enum(RUN_STATUSES),
  result: z.enum(RESULTS).nullable(),
  phase: z.enum(PHASES),
  dir: z.string(),
  branch: z.string(),
  tasks: z.array(taskSchema),
  tests: testsSchema,
  decisions: z.array(decisionSchema),
  usage: usageSchema,
  description: z.string(),
  agent: z.enum(AGENT_NAMES),
  oversight: z.enum(['auto', 'ask']),
  budget: settingsSchema.shape.budget.unwrap().describe('What the run may use in all, with any further grants.'),
  layers: z.boolean(),
  takesNotes: z.boolean().describe('False where the tasks are done from templates, which follow no words.'),
  agentCalls: z.int(),
  parse: parseSchema,
  followsUp: z.array(z.string()).describe('The descriptions of the runs that this one follows up.'),
  milestone: milestoneSchema.optional(),
  design: designSchema.optional(),
  phases: z.record(z.enum(PHASES), z.object({ status: z.enum(PHASE_STATUSES) })),
  workflowTasks: z.array(taskSchema).describe('Planning, writing tests and healing.'),
  errors: z.array(z.object({ grade: z.enum(GRADES), phase: z.enum(PHASES), message: z.string() })),
  shortfalls: z.array(z.string()).describe('Once the run has ended: what kept it from SUCCESS.'),
  closedFindings: z.array(z.string()).describe('Findings in landed work that a person or the architect set aside.'),
  startCommands: z.array(z.string()),
  applied: z.object({ ok: z.boolean(), message: z.string() }).nullable(),
  canApply: z.boolean().describe('Whether its branch has work that the folder has not been given.'),
  canStart: z.boolean().describe('Whether its project has an app to preview.'),
  pushed: z.object({ pullRequest: text }).nullable(),
  adoptedFrom: z.enum(PHASES).nullable().describe('Where the run had stopped, if it was taken up from its state file.'),
  atWork: z
    .array(
      z.object({
        task: text,
        what: z.enum(DOINGS),
        command: z.string().optional(),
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

export type RunJson = z.infer<typeof runSchema>;
export type TaskJson = z.infer<typeof taskSchema>;
export type DecisionJson = z.infer<typeof decisionSchema>;

const iso = (ms: number) => new Date(ms).toISOString();
const isoOrNull = (ms: number | null) => (ms === null ? null : iso(ms));

export function isSettled(run: Run): boolean {
  if (isOver(run)) return run.closed;
  return (run.status === 'paused' || run.status === 'waiting') && !run.jobs.some(isLeased);
}

const taskJson = (task: Task): TaskJson => ({
  ...task,
  activeForm: activeForm(task.title),
  steps: ownSteps(task),
  usageByRole: task.usageByRole ?? { [task.role]: task.usage },
  wait: task.wait && { ...task.wait, until: isoOrNull('until' in task.wait ? task.wait.until : null) },
  agent: task.lastAgent,
  worker: task.worker?.name ?? null,
  reason: task.status === 'completed' ? null : (task.reason ?? task.blocker ?? task.failures.at(-1)?.summary ?? null),
  startedAt: isoOrNull(task.startedAt),
  endedAt: isoOrNull(task.endedAt),
});

export const decisionJson = (run: Run, decision: Decision): DecisionJson =>
  decisionSchema.parse({
    ...decision,
    takesNote: takesNote(run, decision),
    answer: decision.answer && { ...decision.answer, at: iso(decision.answer.at) },
  });

/** A run as the API and `--json` give it. The schema drops whatever is internal. */
export function runJson({ run, seq }: { run: Run; seq: number }): RunJson {
  const { install, build, start } = run.project;
  return runSchema.parse({
    ...run,
    seq,
    tests: testsJson(run),
    milestone: run.milestone && milestoneJson(run.milestone),
    design: run.design && designJson(run.design),
    agent: run.settings.agent,
    oversight: run.settings.oversight,
    layers: run.settings.layers ?? false,
    takesNotes: heedsWords(run.settings),
    budget: Object.fromEntries(BUDGET_UNITS.map((unit) => [unit, allowanceOf(run, unit)])),
    tasks: plannedTasks(run).map(taskJson),
    workflowTasks: run.tasks.filter((task) => !isPlanned(task)).map(taskJson),
    decisions: run.decisions.map((decision) => decisionJson(run, decision)),
    shortfalls: isOver(run) ? shortfallsOf(run) : [],
    closedFindings: closedFindingsOf(run),
    startCommands: start && run.kind === 'build' ? [install, build, start].filter((command) => command !== null) : [],
    followsUp: run.followUp?.requests ?? [],
    canApply: !run.applied?.ok && (run.kind === 'build' ? isPrepared(run) : hasWorkToApply(run)),
    canStart: start !== null,
    atWork: run.jobs
      .filter(isLeased)
      .flatMap(({ task, doing }) => (doing ? { ...doing, task, since: iso(doing.since) } : [])),
    pushed: run.pushed ?? null,
    adoptedFrom: run.adopted?.phase ?? null,
    settled: isSettled(run),
    startedAt: iso(run.startedAt),
    finishedAt: isOver(run) ? isoOrNull(run.finishedAt) : null,
  } satisfies RunJson);
}
