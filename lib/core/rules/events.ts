import type { Message } from '../messages/message.ts';
import type { ActionType } from './continuation/constants.ts';
import type { Role, Stage } from './roles.ts';
import type { AgentName } from './settings.ts';
import type { Decision } from './state/decision.ts';
import type { Grant } from './state/environment.ts';
import type { Doing } from './state/job.ts';
import type { Grade, Phase, PhaseStatus, Result, RunStatus, TaskStatus } from './state/statuses.ts';
import type { Wait } from './state/task.ts';
import type { Tests } from './state/tests.ts';
import type { Usage } from './state/values.ts';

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

/** A kind's events as a union, from their list by name. */
export type EventUnion<Events> = { [Type in keyof Events]: { type: Type } & Events[Type] }[keyof Events];

/** The events that any run can have. The engine passes a kind's own events on without reading them. */
export type RunEvent =
  // Changes of state
  | { type: 'run'; status: RunStatus; result: Result | null }
  | { type: 'phase'; phase: Phase; title: Message; status: PhaseStatus }
  | {
      type: 'task';
      task: string;
      role: Role;
      status: TaskStatus;
      stage: Stage;
      attempts: number;
      durationMs: number | null;
      reason: Message | null;
      wait: Wait | null;
      /** The task is complete, and has put nothing on the branch. */
      landsNothing?: boolean;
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
  | { type: 'adopted'; phase: Phase }
  | { type: 'moved'; dir: string }
  | ({ type: 'refused'; message: Message } & Grant)
  | { type: 'allowed' }
  | { type: 'surveyed'; files: number; agents: string[] }
  /** `notes` counts those of the user's that its agent is given. */
  | { type: 'turn'; task: string; role: Role; agent: AgentName; attempt: number; notes?: number }
  | { type: 'action'; task: string; action: ActionType; reason: Message }
  | { type: 'taken_over'; task: string; dir: string }
  | { type: 'note'; task: string; text: string }
  | { type: 'verdict'; task: string; role: Role; verdict: string; notes: string; fault?: 'test' | 'code' }
  | { type: 'complaint'; task: string; role: Role; text: Message }
  | { type: 'attempt.failed'; task: string; attempt: number; summary: Message; detail: Message }
  | { type: 'check'; task: string | null; command: string; ok: boolean; output: string }
  | { type: 'server'; command: string; port: number }
  | { type: 'tests'; by?: Tests['by']; passed: number; total: number; healerLoops: number }
  | { type: 'pushed'; pullRequest: string | null }
  | { type: 'applied'; ok: boolean; message: Message }
  | { type: 'error'; grade: Grade; message: Message }
  // Output
  | { type: 'agent'; task: string; role: Role; event: Exclude<AgentEvent, { type: 'usage' | 'session' | 'model' }> };

export type StoredEvent = RunEvent & { seq: number; at: string };
