import { existsSync } from 'node:fs';
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { english, say } from '../../core/messages/index.ts';
import { orMissing } from '../../core/messages/problem.ts';
import type { Tier } from '../../core/rules/roles.ts';
import { inside } from '../../system/machine/inside.ts';
import { startingEnv } from '../../system/machine/installation.ts';
import { providerKeys } from '../../system/processes/child-env.ts';
import { whyNoSandbox } from '../../system/sandbox/bubblewrap.ts';
import type { Confinement } from '../../system/sandbox/confined.ts';
import { googleLogins } from '../../system/sandbox/places.ts';
import { runAcp } from './acp.ts';
import type { Agent, Turn } from './agent.ts';
import { detectProgram } from './program.ts';

const MODELS: Record<Tier, string> = { fast: 'flash-lite', standard: 'flash', deep: 'pro' };

const IGNORE = '# Zeus\n/.gitignore\n/settings.json\n';

const SETTINGS = { security: { environmentVariableRedaction: { enabled: true, blocked: providerKeys() } } };

/** Gemini CLI takes settings only from the user's home, from a folder that root owns, and from the project. */
async function placeSettings({ cwd, emit }: Turn): Promise<() => Promise<unknown>> {
  const folder = join(cwd, '.gemini');
  const files = { '.gitignore': IGNORE, 'settings.json': JSON.stringify(SETTINGS) };
  const paths = await Promise.all(Object.keys(files).map((name) => inside(cwd, '.gemini', name)));
  const isLeftOver = (await readFile(join(folder, '.gitignore'), 'utf8').catch(orMissing)) === IGNORE;
  if (!isLeftOver && paths.some((path) => existsSync(path))) {
    emit({ type: 'log', text: english(say.agent.geminiFolder) });
    return async () => {};
  }
  await mkdir(folder, { recursive: true });
  for (const [name, text] of Object.entries(files)) await writeFile(join(folder, name), text);
  return () => Promise.all(paths.map((path) => rm(path, { force: true })));
}

/** Its own sandbox cuts commands off from the network, and can't ask to lift that over ACP. So it runs in Zeus's. */
async function confinement(): Promise<Confinement> {
  const own = join(startingEnv.GEMINI_CLI_HOME || homedir(), '.gemini');
  await mkdir(own, { recursive: true });
  return { keys: providerKeys(), writable: [own], readable: googleLogins() };
}

export const geminiAgent: Agent = {
  label: 'Gemini CLI',
  usesModel: true,
  reportsCost: false,
  hint: say.agent.installGemini,
  program: 'gemini',
  whyUnconfined: whyNoSandbox,
  detect: () => detectProgram('gemini'),
  async run(turn) {
    const confined = await confinement();
    const remove = await placeSettings(turn);
    return runAcp(turn, {
      argv: ['gemini', '--acp', ...(turn.model === null ? [] : ['--model', turn.model ?? MODELS[turn.tier]])],
      // Every worktree is a folder that it has not seen before.
      env: { GEMINI_CLI_TRUST_WORKSPACE: 'true' },
      confined,
    }).finally(remove);
  },
};
