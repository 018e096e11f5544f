import type { Iteration } from '../kinds/design/state.ts';
import type { ActionType } from './continuation/constants.ts';
import type { Decision } from './decisions.ts';
import type { Doing } from './jobs.ts';
import type { Grade, Parse, Phase, PhaseStatus, Result, RunStatus, Tests } from './run.ts';
import type { AgentName, Role } from './settings.ts';
import type { TaskStatus } from './statuses.ts';
import type { Stage, Wait } from './task.ts';
import type { Usage } from './usage.ts';

/** What an agent does during a turn. An adapter only translates into these. */
export type AgentEvent =
  /** A piece of the agent's answer. Pieces in a row belong together. */
  | { type: 'text'; text: string }
  | { type: 'tool'; name: string; input: string }
  | { type: 'tool_result'; ok: boolean; output: string }
  /** Output that is not part of the conversation, such as a line of a kind that Zeus does not know. */
  | { type: 'log'; text: string }
  /** The turn's total so far. */
  | { type: 'usage'; usage: Usage }
  /** The id by which the conversation can be resumed. */
  | { type: 'session'; id: string }
  /** The model that answers, as the agent names it. */
  | { type: 'model'; name: string };

export type RunEvent =
  // Changes of state
  | { type: 'run'; status: RunStatus; result: Result | null }
  | { type: 'phase'; phase: Phase; status: PhaseStatus }
  | {
      type: 'task';
      task: string;
      role: Role;
      status: TaskStatus;
      stage: Stage;
      attempts: number;
      durationMs: number | null;
      reason: string | null;
      wait: Wait | null;
    }
  | ({ type: 'decision'; decision: string; answer: string | null; by: 'user' | 'auto' | null; name?: string } & Pick<
      Decision,
      'status' | 'task' | 'question'
    > &
      Partial<Pick<Decision, 'evidence' | 'options'>>)
  | { type: 'steps'; task: string; done: number; total: number }
  | { type: 'usage'; usage: Usage }
  | { type: 'progress'; task: string | null; doing: Doing | null }
  | { type: 'closed' }
  // Facts
  | { type: 'parsed'; input: string; parse: Parse }
  | { type: 'adopted'; phase: Phase }
  | { type: 'moved'; dir: string }
  | { type: 'planned'; tasks: number; scenarios: number }
  | { type: 'round'; phase: string; tasks: number; layers: number }
  | { type: 'ticked'; file: string; conflicts: string[]; next: string | null }
  | ({ type: 'measured'; iteration: number } & Pick<Iteration, 'step' | 'rates' | 'problem'>)
  | { type: 'restored'; iteration: number }
  | { type: 'surveyed'; files: number; agents: string[] }
  /** `notes` counts those of the user's that its agent is given. */
  | { type: 'turn'; task: string; role: Role; agent: AgentName; attempt: number; notes?: number }
  | { type: 'action'; task: string; action: ActionType; reason: string }
  | { type: 'note'; task: string; text: string }
  | { type: 'verdict'; task: string; role: Role; verdict: string; notes: string; fault?: 'test' | 'code' }
  | { type: 'complaint'; task: string; role: Role; text: string }
  | { type: 'attempt.failed'; task: string; attempt: number; summary: string; detail: string }
  | { type: 'check'; task: string | null; command: string; ok: boolean; output: string }
  | { type: 'server'; command: string; port: number }
  | { type: 'tests'; by?: Tests['by']; passed: number; total: number; healerLoops: number }
  | { type: 'applied'; ok: boolean; message: string }
  | { type: 'error'; grade: Grade; message: string }
  // Output
  | { type: 'agent'; task: string; role: Role; event: Exclude<AgentEvent, { type: 'usage' | 'session' | 'model' }> };

export type StoredEvent = RunEvent & { seq: number; at: string };
