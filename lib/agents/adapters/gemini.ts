import { existsSync } from 'node:fs';
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { parseEnv } from 'node:util';
import { jsonrepair } from 'jsonrepair';
import { english, say } from '../../core/messages/index.ts';
import { orMissing } from '../../core/messages/problem.ts';
import type { Tier } from '../../core/rules/roles.ts';
import { inside } from '../../system/machine/inside.ts';
import { startingEnv } from '../../system/machine/installation.ts';
import { googleLogins } from '../../system/sandbox/private-places.ts';
import { whyNoSandbox } from '../../system/sandbox/self-test.ts';
import { runAcp } from './acp.ts';
import type { Agent, Turn } from './agent.ts';
import { belongings, settingsIn } from './belongings.ts';
import { detectProgram } from './program.ts';

const MODELS: Record<Tier, string> = { fast: 'flash-lite', standard: 'flash', deep: 'pro' };

const IGNORE = '# Zeus\n/.gitignore\n/settings.json\n';

const HOSTS = ['generativelanguage', 'cloudcode-pa', 'aiplatform', 'oauth2', 'www'].map(
  (name) => `${name}.googleapis.com`,
);
const INSTRUCTIONS = 'GEMINI.md commands extensions skills hooks policies'.split(' ');

/** Gemini CLI takes settings only from the user's home, from a folder that root owns, and from the project. */
async function placeSettings({ cwd, emit }: Turn, blocked: string[]): Promise<() => Promise<unknown>> {
  const settings = { security: { environmentVariableRedaction: { enabled: true, blocked } } };
  const folder = join(cwd, '.gemini');
  const files = { '.gitignore': IGNORE, 'settings.json': JSON.stringify(settings) };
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
function ownThings() {
  const own = join(startingEnv.GEMINI_CLI_HOME || homedir(), '.gemini');
  const settings = settingsIn(join(own, 'settings.json'), (text) => JSON.parse(jsonrepair(text)));
  const { GOOGLE_CLOUD_LOCATION: region } = startingEnv;
  return belongings({
    folders: [own],
    instructions: [...googleLogins(), ...INSTRUCTIONS.map((name) => join(own, name))],
    variables: /^(GEMINI_|GOOGLE_(API|GEMINI|GENAI|VERTEX|CLOUD|APPLICATION)_|CODE_ASSIST_)/,
    settings: [settings, { ...settingsIn(join(own, '.env'), parseEnv) }],
    hosts: [...HOSTS, ...(region ? [`${region}-aiplatform.googleapis.com`] : [])],
  });
}

export const geminiAgent: Agent = {
  label: 'Gemini CLI',
  usesModel: true,
  reportsCost: false,
  hint: say.agent.installGemini,
  program: 'gemini',
  resumeCommand: ['gemini', '--resume'],
  whyUnconfined: whyNoSandbox,
  detect: () => detectProgram('gemini'),
  async run(turn) {
    const { confined, secrets } = await ownThings();
    const remove = await placeSettings(turn, secrets);
    return runAcp(turn, {
      argv: ['gemini', '--acp', ...(turn.model === null ? [] : ['--model', turn.model ?? MODELS[turn.tier]])],
      // Every worktree is a folder that it has not seen before.
      env: { GEMINI_CLI_TRUST_WORKSPACE: 'true' },
      confined,
    }).finally(remove);
  },
};
