import type { PlanEdit } from '../kinds/build/rules/plan-edit.ts';
import type { Design } from '../kinds/design/state.ts';
import type { Milestone } from '../kinds/milestone/state.ts';
import type { FailureReason } from './continuation/constants.ts';
import type { CapGrant, Today } from './daily-cap.ts';
import type { Decision } from './decisions.ts';
import type { Job } from './jobs.ts';
import type { AgentName, Corrections, Settings } from './settings.ts';
import type { Section, Task } from './task.ts';
import type { Usage } from './usage.ts';

export const RUN_KINDS = ['build', 'milestone', 'design'] as const;
export const PHASES = ['parsing', 'planning', 'implementation', 'testing', 'report'] as const;
export const PHASE_STATUSES = ['pending', 'in_progress', 'completed', 'skipped', 'failed'] as const;
export const RUN_STATUSES = ['queued', 'running', 'waiting', 'paused', 'cancelled', 'finished'] as const;
export const RESULTS = ['SUCCESS', 'PARTIAL', 'FAILED'] as const;
export const VERDICTS = ['PASS', 'CONDITIONAL', 'FAIL', 'SKIPPED'] as const;
export const GRADES = ['FATAL', 'PHASE_SKIP', 'STEP_SKIP', 'RECOVERABLE'] as const;
export const SCENARIO_STATUSES = ['passed', 'failed', 'skipped', 'missing', 'weak'] as const;

export type Phase = (typeof PHASES)[number];
export type PhaseStatus = (typeof PHASE_STATUSES)[number];
export type RunStatus = (typeof RUN_STATUSES)[number];
export type Result = (typeof RESULTS)[number];
export type Verdict = (typeof VERDICTS)[number];
export type Grade = (typeof GRADES)[number];

export interface Parse {
  industry: string;
  techStack: { frontend: string | null; backend: string | null; db: string | null };
  features: string[];
  projectType: 'web' | 'api' | 'cli' | 'library' | 'mobile';
  projectName: string;
}

export interface CheckResult {
  name: string;
  command: string;
  ok: boolean;
  /** For a failure: each place and failed test that could be read from the output, else the end of the output. */
  output: string;
  /** The same without the code around each place. */
  gist: string;
  /** For a failure: the output shows code that does not compile. */
  isBuild?: boolean;
  /** It only compiles the code, or its script can't fail. */
  provesLittle?: boolean;
}

/** What Zeus measured on the tip of the run's branch. */
export interface ProjectFacts {
  install: string | null;
  build: string | null;
  start: string | null;
  needsPostgres?: boolean;
  checks: CheckResult[];
}

/** What `zeus.config.json` said when the run began. It outranks what Zeus detects. */
export interface ProjectConfig {
  install?: string;
  check?: string[];
  start?: string;
  /** Whether checks and the app get a throwaway Postgres, whatever the project's dependencies suggest. */
  database?: 'postgres' | 'none';
  /** Patterns of untracked files to copy into worktrees. */
  copy?: string[];
}

export interface Scenario {
  id: string;
  title: string;
  /** As its `Feature:` line names them. */
  features?: string[];
}

export interface ScenarioResult extends Scenario {
  status: (typeof SCENARIO_STATUSES)[number];
  /** `file:line` of each test that carries the scenario's id. */
  tests: string[];
  durationMs: number;
  error: string | null;
  /** Why one of its tests proves nothing. */
  weakness?: string;
  /** It passed only on its second try. `error` is that of the first. */
  isFlaky?: boolean;
  /** Uncaught errors in its pages, and responses with a 5xx status. */
  faults?: string[];
  /** What it asked through the request client. */
  requests?: string[];
  /** The names of artifacts. Only a failure has a trace, and an accessibility snapshot of its page. */
  screenshot: string | null;
  trace?: string;
  snapshot?: string;
}

export interface Tests {
  verdict: Verdict;
  passed: number;
  total: number;
  healerLoops: number;
  /** `checks` when the project has nothing to serve and its own checks stand in. */
  by: 'browser' | 'checks';
  scenarios: ScenarioResult[];
  /** How often the specs have been run against the app. */
  rounds?: number;
  /** What the results are of, and the artifact with its servers' output. */
  commit?: string;
  log?: string;
  /** The tests that pass against an empty server, for the specs with this tree id. */
  standIn?: { specs: string; passed: string[] };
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
  /** What the parser took for features, and the planner says are none. */
  nonFeatures?: string[];
}

/** What a run inherits from those before it in its folder. */
export interface FollowUp {
  /** Their descriptions, the first first. */
  requests: string[];
  scenarios: Scenario[];
  /** The paths of their specs. */
  specs: string[];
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
  kind: (typeof RUN_KINDS)[number];
  status: RunStatus;
  result: Result | null;
  phase: Phase;
  description: string;
  dir: string;
  /** The data folder on whose machine `dir` is. */
  site?: string;
  /** Where `dir` lies in its repository, unless it is the top. */
  subfolder?: string;
  config?: ProjectConfig;
  /** The toolchains that the project used when the run began. */
  tools?: string[];
  /** What the user had checked out when a run began in their repository; null for a detached HEAD. */
  startedOn?: string | null;
  milestone?: Milestone;
  design?: Design;
  branch: string;
  /** The user's commit that the branch began from. */
  base?: string;
  settings: Settings;
  parse: Parse;
  corrections?: Corrections;
  followUp?: FollowUp;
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
  agentCalls: number;
  /** Time during which a job was running, up to `clockAt`. */
  workedMs: number;
  clockAt: number;
  /** What had been used when the user last granted the budget anew, and how often that was. */
  granted: { times: number; usd: number; tokens: number; minutes: number };
  today?: Today;
  capGrant?: CapGrant;
  /** Agents that their provider has turned away. An error that only a person can mend has no end; `asked` is its decision's key. */
  pauses: Partial<Record<AgentName, { reason: FailureReason; until: number | null; asked?: string }>>;
  /** For each agent: whether it has worked in this run, and the unknown error that its last turns began with. */
  starts?: Partial<Record<AgentName, { hasWorked: boolean; signature?: string; times?: number }>>;
  /** The agents for which Zeus names no model, as the user chose after one was refused. */
  ownModels?: AgentName[];
  /** The installed agents that use a model, which a decision may offer. */
  available: AgentName[];
  /** The judging roles that this run has an agent for. */
  judges: ('architect' | 'reviewer')[];
  /** Why the user ended the run early. It goes on to its report. */
  stopped: string | null;
  replans: number;
  /** What the next healer is told, and the signature of each test run's failures. The rest is of the last run. */
  healing: { brief: string; signatures: string[]; serverLog?: string; project?: ProjectFacts };
  adopted: Adopted | null;
  /** Tasks found on the branch when the run began. They are never run again. */
  landedBefore: Record<string, { commit: string; attempts: number; openFinding?: string }>;
  plan: Plan | null;
  /** The user's edit, until it is on the branch. */
  planEdit?: PlanEdit;
  project: ProjectFacts;
  /** Checks that failed before the run's first task. No task is blamed for them. */
  brokenBefore: string[];
  tests: Tests;
  applied: { ok: boolean; message: string } | null;
  pushed?: { pullRequest: string | null };
  tasks: Task[];
  decisions: Decision[];
  /** Open jobs only. */
  jobs: Job[];
  jobCount: number;
}

export const isOver = (run: Pick<Run, 'status'>) => run.status === 'finished' || run.status === 'cancelled';

/** A task that the user asked for, as against the workflow's own. */
export const isPlanned = ({ role }: Task) => role === 'implementer' || role === 'designer';

export const plannedTasks = (run: Pick<Run, 'tasks'>) =>
  run.tasks.filter((task) => isPlanned(task) && !task.superseded);

export function taskOf(run: Pick<Run, 'tasks'>, key: string): Task {
  const task = run.tasks.find((candidate) => candidate.key === key);
  if (!task) throw new Error(`The run has no task ${key}.`);
  return task;
}

export function milestoneOf({ milestone }: Pick<Run, 'milestone'>): Milestone {
  if (!milestone) throw new Error('This is not a milestone run.');
  return milestone;
}
