import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { glob } from 'tinyglobby';
import { say } from '../../core/messages/index.ts';
import { Halt } from '../../core/messages/problem.ts';
import type { Tier } from '../../core/rules/roles.ts';
import { withTempFolder } from '../../system/machine/temp-folder.ts';
import { writableFolders } from '../../system/sandbox/cache-places.ts';
import { isSandboxOff, whyNoSandbox } from '../../system/sandbox/self-test.ts';
import type { Agent, Turn } from './agent.ts';
import { chooseSandbox, codexBelongings, codexHome } from './codex-sandbox.ts';
import { CodexStream } from './codex-stream.ts';
import { detectProgram, mcpServersOf, runStreaming } from './program.ts';

/** Codex's model names change with every release, so a tier keeps the user's model and sets how hard it thinks. */
const EFFORTS: Record<Tier, string> = { fast: 'low', standard: 'medium', deep: 'high' };

/** A JSON string, or a list of them, is TOML too. Left alone, it would give up on a call after a minute. */
const mcpFlags = (turn: Turn) =>
  mcpServersOf(turn).flatMap(({ name, env, ...server }) =>
    Object.entries({
      ...server,
      env_vars: Object.keys(env),
      tool_timeout_sec: Math.ceil(turn.timeoutMs / 1000),
    }).flatMap(([key, value]) => ['-c', `mcp_servers.${name}.${key}=${JSON.stringify(value)}`]),
  );

/** `writable` is null where its own sandbox is not used. */
const argvWith = (writable: string[] | null, formFile: string, secrets: string[]) => (turn: Turn) => {
  const { model, tier, resume, form } = turn;
  return [
    ...['codex', 'exec', '--json', '--sandbox', writable ? 'workspace-write' : 'danger-full-access'],
    ...(writable ?? []).flatMap((folder) => ['--add-dir', folder]),
    ...(form ? ['--output-schema', formFile] : []),
    ...['-c', `shell_environment_policy.exclude=${JSON.stringify(secrets)}`],
    ...['-c', 'sandbox_workspace_write.network_access=true', '-c', `model_reasoning_effort="${EFFORTS[tier]}"`],
    ...mcpFlags(turn),
    ...(model ? ['--model', model] : []),
    ...(resume ? ['resume', resume.id] : []),
    '-',
  ];
};

export const codexAgent: Agent = {
  label: 'Codex',
  usesModel: true,
  reportsCost: false,
  hint: say.agent.installCodex,
  program: 'codex',
  resumeCommand: ['codex', 'resume'],
  takesForm: true,
  // Codex brings all that its sandbox needs, and without one it runs only if the user has said so.
  whyUnconfined: async () => (process.platform === 'linux' && isSandboxOff() ? whyNoSandbox() : null),
  async whyUnready() {
    const sandbox = await chooseSandbox();
    return sandbox.kind === 'missing' ? sandbox.why : null;
  },
  detect: () => detectProgram('codex'),
  async modelIn(session) {
    const [record] = await glob(`sessions/**/*${session}.jsonl`, { cwd: codexHome(), absolute: true });
    return (record && /"turn_context".*?"model":"([^"]+)"/.exec(await readFile(record, 'utf8'))?.[1]) || null;
  },
  async run(turn) {
    const sandbox = await chooseSandbox();
    if (sandbox.kind === 'missing') throw new Halt(sandbox.why);
    return withTempFolder('codex', async (folder) => {
      const formFile = join(folder, 'verdict.schema.json');
      await writeFile(formFile, JSON.stringify(turn.form ?? {}));
      const { confined, secrets } = await codexBelongings();
      const argvOf = argvWith(sandbox.kind === 'own' ? await writableFolders() : null, formFile, secrets);
      const readerOf = ({ emit, resume }: Turn) => new CodexStream(emit, resume?.usage);
      return runStreaming(turn, argvOf, readerOf, { ...confined, skipsSeatbelt: true });
    });
  },
};
