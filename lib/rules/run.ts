import type { Job } from './jobs.ts';
import type { Settings } from './settings.ts';

export const PHASES = ['parsing', 'planning', 'implementation', 'testing', 'report'] as const;
export const PHASE_STATUSES = ['pending', 'in_progress', 'completed', 'skipped', 'failed'] as const;
export const RUN_STATUSES = ['queued', 'running', 'waiting', 'paused', 'cancelled', 'finished'] as const;
export const RESULTS = ['SUCCESS', 'PARTIAL', 'FAILED'] as const;
export const VERDICTS = ['PASS', 'CONDITIONAL', 'FAIL', 'SKIPPED'] as const;
export const GRADES = ['FATAL', 'PHASE_SKIP', 'STEP_SKIP', 'RECOVERABLE'] as const;
export const TIERS = ['fast', 'standard', 'deep'] as const;
export const ROLES = ['planner', 'architect', 'implementer', 'reviewer', 'tester', 'healer', 'designer'] as const;
export const SCENARIO_STATUSES = ['passed', 'failed', 'skipped', 'missing'] as const;
export const DECISION_KINDS = ['approve_plan', 'many_failed'] as const;
export const STAGES = ['attempt', 'check', 'land'] as const;
export const TASK_STATUSES = [
  'pending',
  'in_progress',
  'blocked',
  'pending_approval',
  'completed',
  'failed',
  'skipped',
  'abandoned',
  'cancelled',
] as const;

export type Phase = (typeof PHASES)[number];
export type PhaseStatus = (typeof PHASE_STATUSES)[number];
export type RunStatus = (typeof RUN_STATUSES)[number];
export type Result = (typeof RESULTS)[number];
export type Verdict = (typeof VERDICTS)[number];
export type Grade = (typeof GRADES)[number];
export type Tier = (typeof TIERS)[number];
export type Role = (typeof ROLES)[number];
export type Stage = (typeof STAGES)[number];
export type TaskStatus = (typeof TASK_STATUSES)[number];

export interface Usage {
  inputTokens: number;
  outputTokens: number;
  /** Null while no agent has reported a cost. */
  costUsd: number | null;
}

export interface Parse {
  industry: string;
  techStack: { frontend: string | null; backend: string | null; db: string | null };
  features: string[];
  projectType: 'web' | 'api' | 'cli' | 'library' | 'mobile';
  projectName: string;
}

/** Why an attempt's work did not land. The next attempt is told. */
export interface Failure {
  kind: 'crash' | 'timeout' | 'no_change' | 'invalid' | 'check' | 'conflict' | 'internal';
  summary: string;
  detail: string;
}

/** A task as a plan describes it. */
export interface Section {
  key: string;
  title: string;
  files: string[];
  dependsOn: string[];
  specialty: string;
  tier: Tier;
  verify: string | null;
}

/**
 * Any piece of work that an agent does and Zeus lands. Planning, writing tests and healing are tasks too, so that
 * attempts, retries and landing exist once. Their keys start with `@`, which a section's key can't.
 */
export interface Task extends Section {
  role: Role;
  /** What the workflow wants this task to know, such as the failures that a healer must fix. */
  brief: string;
  layer: number;
  status: TaskStatus;
  stage: Stage;
  /** When the task reached its stage. Orders the merge queue. */
  stagedAt: number;
  attempts: number;
  failures: Failure[];
  usage: Usage;
  /** Whether a ref holds work of this task that has not landed. */
  hasWork: boolean;
  commit: string | null;
  /** Why it ended without landing. */
  reason: string | null;
  startedAt: number | null;
  endedAt: number | null;
}

export interface Decision {
  id: string;
  /** Names the question within its run, so that asking again finds the earlier answer. */
  key: string;
  kind: (typeof DECISION_KINDS)[number];
  task: string | null;
  question: string;
  evidence: { label: string; text: string }[];
  options: { key: string; label: string }[];
  /** What `auto` oversight takes. Null when only a person may answer. */
  fallback: { option: string; reason: string; undo: string } | null;
  status: 'open' | 'answered' | 'withdrawn';
  answer: { option: string; note: string; by: 'user' | 'auto'; at: number } | null;
  openedAt: number;
}

export interface CheckResult {
  name: string;
  command: string;
  ok: boolean;
  /** The end of the output. Kept for failures only. */
  output: string;
}

/** What Zeus measured on the tip of the run's branch. */
export interface ProjectFacts {
  install: string | null;
  build: string | null;
  start: string | null;
  checks: CheckResult[];
}

export interface Scenario {
  id: string;
  title: string;
}

export interface ScenarioResult extends Scenario {
  status: (typeof SCENARIO_STATUSES)[number];
  /** `file:line` of each test that carries the scenario's id. */
  tests: string[];
  durationMs: number;
  error: string | null;
  /** The name of an artifact. */
  screenshot: string | null;
}

export interface Tests {
  verdict: Verdict;
  passed: number;
  total: number;
  healerLoops: number;
  /** `checks` when the project has nothing to serve and its own checks stand in. */
  by: 'browser' | 'checks';
  scenarios: ScenarioResult[];
  /** Why the tests were skipped. */
  reason: string | null;
}

export interface PhaseState {
  status: PhaseStatus;
  step: string | null;
  completedAt: number | null;
}

export interface RunError {
  grade: Grade;
  phase: Phase;
  message: string;
  at: number;
}

export interface Plan {
  sections: Section[];
  scenarios: Scenario[];
}

/** What a state file said of a run that this database had never seen. */
export interface Adopted {
  phase: Phase;
  planned: boolean;
  implemented: boolean;
  log: string;
}

export interface Run {
  id: string;
  kind: 'build';
  status: RunStatus;
  result: Result | null;
  phase: Phase;
  description: string;
  dir: string;
  branch: string;
  settings: Settings;
  parse: Parse;
  /** Also the run's identity in git, which outlives any one database. */
  startedAt: number;
  finishedAt: number | null;
  progressAt: number;
  /** When the engine must look at the run again although nothing has happened. */
  wakeAt: number | null;
  /** The cause of a pause that the user did not ask for. */
  halt: string | null;
  /** True once the run has given up its folder and worktrees. */
  closed: boolean;
  phases: Record<Phase, PhaseState>;
  errors: RunError[];
  /** Parts of the request that the agent is known not to meet. Any one rules out SUCCESS. */
  caveats: string[];
  usage: Usage;
  adopted: Adopted | null;
  /** Tasks found on the branch when the run began. They are never run again. */
  landedBefore: Record<string, { commit: string; attempts: number }>;
  plan: Plan | null;
  project: ProjectFacts;
  /** Checks that failed before the run's first task. No task is blamed for them. */
  brokenBefore: string[];
  tests: Tests;
  applied: { ok: boolean; message: string } | null;
  tasks: Task[];
  decisions: Decision[];
  /** Open jobs only. */
  jobs: Job[];
  jobCount: number;
}

export const NO_USAGE: Usage = Object.freeze({ inputTokens: 0, outputTokens: 0, costUsd: null });

export function addUsage(a: Usage, b: Usage, sign: 1 | -1 = 1): Usage {
  return {
    inputTokens: a.inputTokens + sign * b.inputTokens,
    outputTokens: a.outputTokens + sign * b.outputTokens,
    costUsd: a.costUsd === null && b.costUsd === null ? null : (a.costUsd ?? 0) + sign * (b.costUsd ?? 0),
  };
}

export const isOver = (run: Pick<Run, 'status'>) => run.status === 'finished' || run.status === 'cancelled';

export const hasEnded = (task: Pick<Task, 'status'>) =>
  ['completed', 'failed', 'skipped', 'abandoned', 'cancelled'].includes(task.status);

/** The plan's tasks, without the workflow's own. */
export const plannedTasks = (run: Pick<Run, 'tasks'>) => run.tasks.filter((task) => task.role === 'implementer');

export function taskOf(run: Pick<Run, 'tasks'>, key: string): Task {
  const task = run.tasks.find((candidate) => candidate.key === key);
  if (!task) throw new Error(`The run has no task ${key}.`);
  return task;
}
