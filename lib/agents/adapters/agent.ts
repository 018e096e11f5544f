import type { Message } from '../../core/messages/message.ts';
import type { AgentEvent } from '../../core/rules/events.ts';
import type { Purpose, Role, Tier } from '../../core/rules/roles.ts';
import type { Settings } from '../../core/rules/settings.ts';
import type { Usage } from '../../core/rules/state/values.ts';
import type { Parse } from '../../project/descriptions/schema.ts';
import type { Sandbox } from '../../system/sandbox/sandbox.ts';
import type { ToolAccess } from '../tool/server.ts';

/** One request to an agent: do this, in that folder. */
export interface Turn {
  role: Role;
  /** `try` is the turn of `zeus doctor --try`. */
  purpose: Purpose | 'try';
  /** The JSON Schema of the verdict that is asked for, if one is. */
  form?: object;
  /** All that the agent needs, for a new conversation. */
  prompt: string;
  /** A conversation to go on with, and the shorter prompt for that. If it can't be resumed, a new one begins. */
  resume: { id: string; prompt: string; usage: Usage } | null;
  cwd: string;
  /** The run's description and what it was taken to mean, for an agent that can't read a prompt. */
  description: string;
  parse?: Parse;
  /** `entry` is the number of a rival attempt in a contest. */
  task: { key: string; title: string; entry?: number } | null;
  attempt: number;
  tier: Tier;
  /** Named by the user. It outranks the tier. Null for the one that the agent itself is set to. */
  model: string | null | undefined;
  /** What is left of the run's budget in dollars. */
  maxCostUsd: number;
  verdictFile: string;
  /** With the project's toolchains, variables and services. */
  sandbox: Sandbox;
  /** How it has Zeus run the checks, the specs or a page. The turn of `zeus doctor` has no project for that. */
  tool?: ToolAccess;
  settings: Settings;
  timeoutMs: number;
  /** When aborted, the agent stops all that it started, and `run` throws. */
  signal: AbortSignal;
  emit(event: AgentEvent): void;
}

/** Success means only that the agent did not fail. What it achieved is for Zeus to find out. */
export type TurnEnd =
  | {
      ok: true;
      /** The verdict, from an agent that `takesForm`. */
      answer?: string;
    }
  | {
      ok: false;
      /** `provider`: the agent reported that its model's API failed. `process`: it ended without saying why. */
      cause: 'provider' | 'process' | 'no_model' | 'time_limit' | 'budget';
      /** What Zeus saw of it, where the agent did not say. */
      seen?: Message;
      /** The agent's own error, never the output of what it ran. */
      error: string;
      /** When the provider's limit lifts, if the agent was told. */
      resetsAt?: number;
    };

export type Detection = { installed: true; version: string | null } | { installed: false };

export interface Agent {
  label: Message;
  usesModel: boolean;
  /** False when it is known to report no cost, so that a budget in dollars can't stop it. */
  reportsCost: boolean;
  /** Whether it can be held to the form of a verdict, which it then gives as its answer and not in a file. */
  takesForm?: boolean;
  /** How to get it, when it is not installed. */
  hint: Message;
  /** What must be on PATH. */
  program?: string;
  /** With a conversation's id behind them, these words let a person go on with that. */
  resumeCommand?: string[];
  /** Null when the commands that it runs are in a sandbox. */
  whyUnconfined(): Promise<Message | null>;
  /** What its sandbox keeps a project from doing on this machine, and the setting that helps. */
  sandboxLimits?: Message;
  /** Why no turn of its could work on this machine. It costs nothing, but may run more than `--version`. */
  whyUnready?(): Promise<Message | null>;
  /** The model of a conversation, for an agent that does not name it as it works. */
  modelIn?(session: string): Promise<string | null>;
  /** Runs nothing but `--version`. */
  detect(settings: Pick<Settings, 'agentCommand'>): Promise<Detection>;
  run(turn: Turn): Promise<TurnEnd>;
  /** The parts of a request that the agent knows it can't meet. */
  caveats?(type: Parse['projectType'], named: Parse['techStack']): Message[];
}
