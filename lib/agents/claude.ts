import type { Tier } from '../rules/task.ts';
import { childEnv, providerKeys } from '../workspace/child-env.ts';
import { credentialPaths, ownSecrets, writableFolders } from '../workspace/sandbox/places.ts';
import type { Agent, Turn } from './agent.ts';
import { withBridge } from './claude-bridge.ts';
import { ClaudeStream } from './claude-stream.ts';
import { detectProgram, runStreaming, whyNoOwnSandbox } from './program.ts';

const MODELS: Record<Tier, string> = { fast: 'haiku', standard: 'sonnet', deep: 'opus' };

/** Named one by one because Claude Code refuses `bypassPermissions` as root. Anything else is denied, not asked. */
const ALLOWED_TOOLS = ['Bash', 'Read', 'Edit', 'Write', 'Glob', 'Grep', 'WebFetch', 'WebSearch'];

const whyUnconfined = () => whyNoOwnSandbox('socat');

/** Its sandbox holds its shell commands. They may reach any host, as a project's installs need to. */
const sandboxSettings = async (isBridged: boolean) => ({
  enabled: true,
  allowUnsandboxedCommands: false,
  filesystem: {
    allowWrite: await writableFolders(),
    denyRead: [...credentialPaths().filter((path) => !path.endsWith('/.claude')), ...ownSecrets()],
  },
  network: { allowedDomains: ['*'], allowLocalBinding: true, allowAllUnixSockets: isBridged },
  credentials: { envVars: providerKeys().map((name) => ({ name, mode: 'deny' })) },
});

const argvWith =
  (sandbox: object | null) =>
  ({ model, tier, resume, maxCostUsd }: Turn) => [
    ...['claude', '-p', '--output-format', 'stream-json', '--verbose', '--include-partial-messages'],
    ...['--permission-mode', 'acceptEdits', '--allowedTools', ALLOWED_TOOLS.join(',')],
    ...(sandbox ? ['--settings', JSON.stringify({ sandbox })] : []),
    ...(model === null ? [] : ['--model', model ?? MODELS[tier]]),
    ...(resume ? ['--resume', resume.id] : []),
    // It tells its cost only at the end of a turn, so it has to watch the budget itself.
    ...(Number.isFinite(maxCostUsd) ? ['--max-budget-usd', Math.max(maxCostUsd, 0.000001).toFixed(6)] : []),
  ];

export const claudeAgent: Agent = {
  label: 'Claude Code',
  usesModel: true,
  reportsCost: true,
  hint: 'Install it with "npm install -g @anthropic-ai/claude-code", then run "claude" once to sign in.',
  program: 'claude',
  whyUnconfined,
  detect: () => detectProgram('claude'),
  async run(turn) {
    const readerOf = ({ emit, resume }: Turn) => new ClaudeStream(emit, resume?.usage);
    if (await whyUnconfined()) return runStreaming(turn, argvWith(null), readerOf);
    return withBridge(childEnv({ ...turn.env }), async (envFile) => {
      const env = { ...turn.env, ...(envFile && { CLAUDE_ENV_FILE: envFile }) };
      return runStreaming({ ...turn, env }, argvWith(await sandboxSettings(envFile !== null)), readerOf);
    });
  },
};
