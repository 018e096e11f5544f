import type { AgentEvent } from '../rules/events.ts';
import type { Role, Tier } from '../rules/run.ts';
import type { Settings } from '../rules/settings.ts';
import { type ProcessEnd, runProcess } from '../workspace/process.ts';

/** One request to an agent: do this, in that folder. */
export interface Turn {
  role: Role;
  prompt: string;
  cwd: string;
  /** The run's description, for an agent that can't read a prompt. */
  description: string;
  task: { key: string; title: string } | null;
  attempt: number;
  tier: Tier;
  verdictFile: string;
  settings: Settings;
  timeoutMs: number;
  /** When aborted, the agent stops all that it started, and `run` throws. */
  signal: AbortSignal;
  emit(event: AgentEvent): void;
}

/** Success means only that the agent did not fail. What it achieved is for Zeus to find out. */
export type TurnEnd = { ok: true } | { ok: false; timedOut: boolean; error: string };

export type Detection = { installed: true; version: string | null } | { installed: false };

export interface Agent {
  label: string;
  usesModel: boolean;
  /** How to get it, when it is not installed. */
  hint: string;
  /** Runs nothing but `--version`. */
  detect(settings: Pick<Settings, 'agentCommand'>): Promise<Detection>;
  run(turn: Turn): Promise<TurnEnd>;
  /** The parts of a request that the agent knows it can't meet. */
  caveats?(description: string): string[];
}

const VERSION_TIMEOUT_MS = 15_000;

export async function detectProgram(program: string): Promise<Detection> {
  const end = await runProcess([program, '--version'], { cwd: '/', timeoutMs: VERSION_TIMEOUT_MS });
  return end.ok ? { installed: true, version: /\d+\.\d+[\w.-]*/.exec(end.output)?.[0] ?? null } : { installed: false };
}

/** For a program that failed without saying why in its own protocol. */
export function processFailure({ how, timedOut, stderr }: ProcessEnd): TurnEnd {
  return { ok: false, timedOut, error: `The agent ${how}.\n${stderr.slice(-4000)}`.trim() };
}

/** What every agent's program is told in its environment. */
export const turnEnv = ({ role, task, attempt, verdictFile }: Turn) => ({
  ZEUS_ROLE: role,
  ZEUS_TASK: task?.key ?? '',
  ZEUS_TASK_TITLE: task?.title ?? '',
  ZEUS_ATTEMPT: String(attempt),
  ZEUS_VERDICT_FILE: verdictFile,
});
