import { mkdir } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { startingEnv } from '../installation.ts';
import type { Tier } from '../rules/task.ts';
import type { Agent, Turn } from './agent.ts';
import { CodexStream } from './codex-stream.ts';
import { detectProgram, runStreaming } from './program.ts';

/** Codex's model names change with every release, so a tier keeps the user's model and sets how hard it thinks. */
const EFFORTS: Record<Tier, string> = { fast: 'low', standard: 'medium', deep: 'high' };

/** Package managers write outside the project, and Codex's sandbox would refuse that. */
const CACHES = [
  startingEnv.npm_config_cache || join(homedir(), '.npm'),
  startingEnv.XDG_CACHE_HOME || join(homedir(), '.cache'),
];

const argvOf = ({ model, tier, resume }: Turn) => [
  ...['codex', 'exec', '--json', '--sandbox', 'workspace-write', ...CACHES.flatMap((folder) => ['--add-dir', folder])],
  ...['-c', 'sandbox_workspace_write.network_access=true', '-c', `model_reasoning_effort="${EFFORTS[tier]}"`],
  ...(model ? ['--model', model] : []),
  ...(resume ? ['resume', resume.id] : []),
  '-',
];

export const codexAgent: Agent = {
  label: 'Codex',
  usesModel: true,
  reportsCost: false,
  hint: 'Install it with "npm install -g @openai/codex", then run "codex login".',
  detect: () => detectProgram('codex'),
  async run(turn) {
    for (const folder of CACHES) await mkdir(folder, { recursive: true });
    return runStreaming(turn, argvOf, ({ emit, resume }) => new CodexStream(emit, resume?.usage));
  },
};
