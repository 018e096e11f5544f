import { say } from '../../core/messages/index.ts';
import type { Tier } from '../../core/rules/roles.ts';
import { worktreeAt } from '../../system/git/worktree-list.ts';
import { ownProgram } from '../../system/machine/installation.ts';
import { quoted } from '../../system/processes/quoted.ts';
import { whyNoSandbox } from '../../system/sandbox/self-test.ts';
import type { Agent, Turn } from './agent.ts';
import { SEATBELT_LIMITS, seatbeltSettings, withOwnThings } from './claude-sandbox.ts';
import { ClaudeStream } from './claude-stream.ts';
import { detectProgram, hasSeatbelt, mcpServersOf, runStreaming } from './program.ts';

const MODELS: Record<Tier, string> = { fast: 'haiku', standard: 'sonnet', deep: 'opus' };

/** Named one by one because Claude Code refuses `bypassPermissions` as root. Anything else is denied, not asked. */
const ALLOWED_TOOLS = ['Bash', 'Read', 'Edit', 'Write', 'Glob', 'Grep', 'WebFetch', 'WebSearch', 'mcp__zeus'];

const KNOWN_LIMITS =
  "Your sandbox keeps Chromium from starting, and Maven and Gradle from downloading. Don't try to get round that: `$ZEUS_TOOL` runs the project's checks and a browser outside it.";

const mcpFlags = (turn: Turn) =>
  mcpServersOf(turn).flatMap(({ name, ...server }) => [
    '--mcp-config',
    JSON.stringify({ mcpServers: { [name]: server } }),
  ]);

const PERMIT = ownProgram('claude-permit');

function hooksFor({ cwd }: Turn) {
  const argv = [process.execPath, PERMIT, worktreeAt(cwd)?.worktree.path ?? cwd];
  const command = `unset NODE_OPTIONS; ${argv.map(quoted).join(' ')}`;
  return { PermissionRequest: [{ matcher: 'Write|Edit', hooks: [{ type: 'command', command }] }] };
}

const argvWith = (sandbox: { enabled: boolean } | null) => (turn: Turn) => {
  const { model, tier, resume, maxCostUsd, form } = turn;
  return [
    ...['claude', '-p', '--output-format', 'stream-json', '--verbose', '--include-partial-messages'],
    ...mcpFlags(turn),
    ...['--permission-mode', 'acceptEdits', '--allowedTools', ALLOWED_TOOLS.join(',')],
    ...['--settings', JSON.stringify({ sandbox: sandbox ?? undefined, hooks: hooksFor(turn) })],
    ...(sandbox?.enabled ? ['--append-system-prompt', KNOWN_LIMITS] : []),
    ...(form ? ['--json-schema', JSON.stringify(form)] : []),
    ...(model === null ? [] : ['--model', model ?? MODELS[tier]]),
    ...(resume ? ['--resume', resume.id] : []),
    // Claude Code tells its cost only at the end of a turn, so it has to watch the budget itself.
    ...(Number.isFinite(maxCostUsd) ? ['--max-budget-usd', Math.max(maxCostUsd, 0.000001).toFixed(6)] : []),
  ];
};

export const claudeAgent: Agent = {
  label: 'Claude Code',
  usesModel: true,
  reportsCost: true,
  hint: say.agent.installClaude,
  program: 'claude',
  resumeCommand: ['claude', '--resume'],
  takesForm: true,
  sandboxLimits: hasSeatbelt() ? SEATBELT_LIMITS : undefined,
  whyUnconfined: async () => (hasSeatbelt() ? null : whyNoSandbox()),
  detect: () => detectProgram('claude'),
  async run(turn) {
    const readerOf = ({ emit, resume }: Turn) => new ClaudeStream(emit, resume?.usage);
    return withOwnThings(async (confined, secrets) => {
      const inZeus = (await whyNoSandbox()) ? null : { enabled: false };
      const own = hasSeatbelt() ? await seatbeltSettings(secrets, turn.tool) : inZeus;
      return runStreaming(turn, argvWith(own), readerOf, confined);
    });
  },
};
