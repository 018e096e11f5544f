import type { BackoffReason, FailureReason } from './continuation/constants.ts';
import type { SelfDrivingProgress, Step } from './continuation/self-driving.ts';
import type { Finding } from './findings.ts';
import type { CheckResult, ProjectFacts } from './run.ts';
import type { AgentName, Role } from './settings.ts';
import type { TaskStatus } from './statuses.ts';
import type { Usage } from './usage.ts';

export const TIERS = ['fast', 'standard', 'deep'] as const;
export type Tier = (typeof TIERS)[number];

export const STAGES = ['attempt', 'check', 'review', 'consult', 'land'] as const;
export type Stage = (typeof STAGES)[number];

/** What an agent's turn can be for. A turn that does not edit gives a verdict, and its changes are thrown away. */
export const PURPOSES = {
  work: { stage: 'attempt', edits: true },
  fix_test: { stage: 'attempt', edits: true },
  review: { stage: 'review', edits: false },
  judge_test: { stage: 'consult', edits: false },
  judge_change: { stage: 'consult', edits: false },
  judge_finding: { stage: 'consult', edits: false },
  unblock: { stage: 'consult', edits: true },
  merge: { stage: 'consult', edits: true },
} as const;
export type Purpose = keyof typeof PURPOSES;

/** How a turn is introduced: as a new attempt, the rest of one, after an escalation, or from a summary. */
export type Cue = 'new' | 'trimmed' | 'continue' | 'stuck' | 'compact';

/** Why an attempt's work did not land. The next attempt is told. */
export interface Failure {
  kind: 'crash' | 'timeout' | 'no_change' | 'invalid' | 'build' | 'test' | 'exam' | 'finding' | 'revision' | 'conflict';
  summary: string;
  detail: string;
  /** What tells this failure from others, where `detail` has more than that. */
  gist?: string;
  /** Whether the work had changed since the failure before. */
  isOfNewWork?: boolean;
}

/** Whether the attempt ended before its agent had finished. */
export const brokeOff = ({ kind }: Failure) => kind === 'crash' || kind === 'timeout';

/** A project's checks and tests as they stood at a commit. */
export interface Exam {
  commit: string;
  checks: { name: string; command: string; folder: string; definition: string }[];
  /** False when the tests did not get as far as running. */
  coversTests: boolean;
}

/** The architect's word that a test or check is wrong. */
export interface Ruling {
  notes: string;
  /** The gist of the one change that it allows. Null when the tester is yet to make a correction. */
  of: string | null;
}

/** Where work can fail. Failures count as in a row until the work gets past the gate at which they happened. */
export type Gate = 'work' | 'review' | 'land';

export type Wait =
  | { kind: 'backoff'; reason: BackoffReason; until: number }
  /** Its agent is paused, with no end while a login is wanted. */
  | { kind: 'agent'; reason: FailureReason; until: number | null }
  | { kind: 'decision'; key: string }
  | { kind: 'plan'; conditions: string }
  /** Until the sweep continues it, or has it unblocked. */
  | { kind: 'idle' | 'blocked' };

/** An agent's conversation. It holds paths, so it can be resumed only in the worktree where it began. */
export interface Session {
  agent: AgentName;
  id: string;
  cwd: string;
  usage: Usage;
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
  steps: Step[];
  /** Changes when the section's text does, ticks aside. */
  digest: string;
}

export interface Counters {
  /** Agent calls for this task, in any role. */
  turns: number;
  strikes: Record<Gate, number>;
  /** Attempts before the task was last given a new start. */
  attemptsBefore?: number;
  /** Failures before this index do not count towards a loop. */
  loopFrom: number;
  progress: SelfDrivingProgress;
  tries: Partial<Record<BackoffReason, number>>;
  escalations: number;
  unblocks: number;
  reassignments: number;
  merges: number;
  missingVerdicts: number;
  rejections: number;
  /** Errors in Zeus's own work around a turn. */
  errors: number;
  createdAt: number;
  lastActivityAt: number | null;
  lastContinuedAt: number | null;
}

/**
 * Any piece of work that an agent does and Zeus lands. Planning, writing tests and healing are tasks too, so that
 * attempts, retries and landing exist once. Their keys start with `@`, which a section's key can't.
 */
export interface Task extends Section {
  role: Role;
  /** What the workflow wants this task to know, such as the failures that a healer must fix. */
  brief: string;
  /** For a repair in the testing phase: the ids of the scenarios that it is for. */
  scenarios?: string[];
  layer: number;
  /** The run can do without it, so a failure ends it with no retry and no question. */
  isAdvice?: boolean;
  /** For the first part of a split task: the task whose section and work it shares, and how many steps are its own. */
  part: { of: string; steps: number } | null;

  // Where it stands
  status: TaskStatus;
  stage: Stage;
  /** When the task reached its stage. Orders the merge queue. */
  stagedAt: number;
  wait: Wait | null;
  attempts: number;
  counters: Counters;
  failures: Failure[];
  usage: Usage;
  usageByRole?: Partial<Record<Role, Usage>>;

  // Its next turn
  purpose: Purpose;
  cue: Cue;
  /** Whether that turn begins an attempt, or belongs to the one under way. */
  beginsAttempt: boolean;
  /** From the user or the architect. */
  note: string;
  /** Every note that the user has sent it. */
  notes?: string[];
  /** The user's notes that no turn has been given yet. */
  unread?: string[];
  /** The agent that the user chose for this task alone. */
  agent: AgentName | null;
  lastAgent: AgentName | null;
  /** Where its latest turn ran. */
  worker?: { name: string; site: string };
  session: Session | null;
  /** The conversation of another role's turn for this task, for as long as that may be asked to mend its answer. */
  guest?: Session;
  /** What Zeus could not read in the last turns' output. The next turn is told the last, with what a judge `wrote`. */
  complaints?: { text: string; wrote?: string }[];

  // Its work
  /** Whether a ref holds work of this task that has not landed. */
  hasWork: boolean;
  /** Names the ref to which that work is moved before the next turn, which then starts afresh. */
  setAside: string | null;
  diff: string;
  /** Whether a turn has changed it since its last failure. */
  isChanged?: boolean;
  /** The end of what the agent said in its last turn. */
  said: string;
  /** What the agent says keeps it from going on. */
  blocker: string | null;
  /** The checks that Zeus has run on the work. Any that failed did so before the run too. */
  checked?: Pick<CheckResult, 'command' | 'ok'>[];
  /** Null when there has been no review. */
  findings: Finding[] | null;
  /** Files that have passed every check in a worktree that no agent touches. */
  passed?: { tree: string; facts: ProjectFacts };
  /** The exams that its earlier attempts failed. Their tests bind it as the landed ones do. */
  exams?: Exam[];
  /** A change to the exam that is before the architect. */
  disputed?: Failure;
  ruling?: Ruling;
  /** Specs and scenarios that it tried to change. */
  discarded?: string[];
  /** Why it may land without changing any code. */
  mayBeEmpty: 'accepted' | 'split' | null;

  // Its end
  /** What it changed in tests or checks that were there before. */
  testDiff?: string;
  /** Whether its commit adds to the project's tests. */
  hasTests?: boolean;
  /** Git has its landing, which the record had missed. */
  isInGit?: boolean;
  /** Why its landed commit was undone. */
  rolledBack?: string;
  commit: string | null;
  /** Its earlier landing, when a revised plan has it run again. */
  redoOf: string | null;
  /** A revised plan no longer has it, so it does not count towards the result. */
  superseded: boolean;
  /** Why it ended without landing. */
  reason: string | null;
  startedAt: number | null;
  endedAt: number | null;
}

export const sectionOf = (task: Task) => task.part?.of ?? task.key;

export const sessionOf = (task: Task) => (task.purpose === 'work' ? task.session : task.guest) ?? null;

/** Since its last new start. */
export const attemptsOf = ({ attempts, counters }: Task) => attempts - (counters.attemptsBefore ?? 0);

export const tierAbove = (tier: Tier): Tier => (tier === 'fast' ? 'standard' : 'deep');

export const ownSteps = (task: Task) => task.steps.slice(0, task.part?.steps);

export const openSteps = (task: Task) => ownSteps(task).filter((step) => !step.done);

export function roleOf({ purpose, role }: Task): Role {
  if (purpose === 'work') return role;
  if (purpose === 'fix_test') return 'tester';
  return purpose === 'review' && role !== 'planner' ? 'reviewer' : 'architect';
}
