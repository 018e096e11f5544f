import type { Tier } from '../rules/task.ts';
import type { Agent, Turn } from './agent.ts';
import { ClaudeStream } from './claude-stream.ts';
import { detectProgram, runStreaming } from './program.ts';

const MODELS: Record<Tier, string> = { fast: 'haiku', standard: 'sonnet', deep: 'opus' };

/** Named one by one because Claude Code refuses `bypassPermissions` as root. Anything else is denied, not asked. */
const ALLOWED_TOOLS = ['Bash', 'Read', 'Edit', 'Write', 'Glob', 'Grep', 'WebFetch', 'WebSearch'];

const argvOf = ({ model, tier, resume, maxCostUsd }: Turn) => [
  ...['claude', '-p', '--output-format', 'stream-json', '--verbose', '--include-partial-messages'],
  ...['--permission-mode', 'acceptEdits', '--allowedTools', ALLOWED_TOOLS.join(',')],
  ...['--model', model ?? MODELS[tier]],
  ...(resume ? ['--resume', resume.id] : []),
  // It tells its cost only at the end of a turn, so it has to watch the budget itself.
  ...(Number.isFinite(maxCostUsd) ? ['--max-budget-usd', Math.max(maxCostUsd, 0.000001).toFixed(6)] : []),
];

export const claudeAgent: Agent = {
  label: 'Claude Code',
  usesModel: true,
  reportsCost: true,
  hint: 'Install it with "npm install -g @anthropic-ai/claude-code", then run "claude" once to sign in.',
  detect: () => detectProgram('claude'),
  run: (turn) => runStreaming(turn, argvOf, ({ emit, resume }) => new ClaudeStream(emit, resume?.usage)),
};
