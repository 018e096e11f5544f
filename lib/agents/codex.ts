import type { Tier } from '../rules/task.ts';
import { providerKeys } from '../workspace/child-env.ts';
import { writableFolders } from '../workspace/sandbox/places.ts';
import type { Agent, Turn } from './agent.ts';
import { CodexStream } from './codex-stream.ts';
import { detectProgram, runStreaming } from './program.ts';

/** Codex's model names change with every release, so a tier keeps the user's model and sets how hard it thinks. */
const EFFORTS: Record<Tier, string> = { fast: 'low', standard: 'medium', deep: 'high' };

const argvWith =
  (writable: string[]) =>
  ({ model, tier, resume }: Turn) => [
    ...[
      'codex',
      'exec',
      '--json',
      '--sandbox',
      'workspace-write',
      ...writable.flatMap((folder) => ['--add-dir', folder]),
    ],
    ...['-c', `shell_environment_policy.exclude=${JSON.stringify(providerKeys())}`],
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
  program: 'codex',
  // It brings all that its sandbox needs.
  whyUnconfined: async () => null,
  detect: () => detectProgram('codex'),
  async run(turn) {
    const argvOf = argvWith(await writableFolders());
    return runStreaming(turn, argvOf, ({ emit, resume }) => new CodexStream(emit, resume?.usage));
  },
};
