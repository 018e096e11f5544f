import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { jsonrepair } from 'jsonrepair';
import { z } from 'zod';
import { startingEnv } from '../../system/machine/installation.ts';
import { withTempFolder } from '../../system/machine/temp-folder.ts';
import { shell } from '../../system/processes/process.ts';
import { type Confinement, runConfined } from '../../system/sandbox/confined.ts';
import { CACHE_HOME, CONFIG_HOME, DATA_HOME, HOME, STATE_HOME } from '../../system/sandbox/places.ts';
import { cloudLogins } from '../../system/sandbox/private-places.ts';
import type { Turn } from './agent.ts';
import { belongings, settingsIn } from './belongings.ts';
import { parseLine } from './json-lines.ts';
import { onUsersNode } from './program.ts';
import { providersInUse } from './providers.ts';

const TIMEOUT_MS = 60_000;
const INSTRUCTIONS = 'AGENTS.md agent agents command commands plugin plugins skill skills tool tools'.split(' ');

/** It installs its plugins' packages beside its settings. With nothing set up, it uses its makers' own provider. */
export async function opencodeBelongings({ model }: Pick<Turn, 'model'>): Promise<Confinement> {
  const own = startingEnv.OPENCODE_CONFIG_DIR || join(CONFIG_HOME, 'opencode');
  const files = [
    ...['opencode.json', 'opencode.jsonc', 'config.json'].map((name) => join(own, name)),
    startingEnv.OPENCODE_CONFIG ?? '',
  ];
  const read = (path: string) => settingsIn(path, (text) => JSON.parse(jsonrepair(text)));
  const inline = parseLine(z.looseObject({}), startingEnv.OPENCODE_CONFIG_CONTENT ?? '');
  const settings = [...files.map(read), inline ?? {}].map(({ permission: _, ...rest }) => rest);
  const [logins, catalogue] = [
    read(join(DATA_HOME, 'opencode/auth.json')),
    read(join(CACHE_HOME, 'opencode/models.json')),
  ];
  const models = JSON.stringify([{ model }, settings]).match(/(?<=model":")[\w-]+(?=\/)/g) ?? [];
  const configured = settings.flatMap(({ provider }) => Object.keys(Object(provider)));
  const chosen = [...Object.keys(logins), ...configured, ...models];
  const named = chosen.length > 0 ? chosen : ['opencode'];
  const { variables, addresses, usesCloud } = providersInUse(startingEnv, named, catalogue);
  const { confined } = await belongings({
    folders: [own, ...[DATA_HOME, STATE_HOME, CACHE_HOME].map((home) => join(home, 'opencode'))],
    instructions: [
      ...[...files, ...INSTRUCTIONS.map((name) => join(own, name))],
      ...['.opencode', '.claude/CLAUDE.md', '.claude/skills'].map((name) => join(HOME, name)),
      ...(usesCloud ? cloudLogins() : []),
    ],
    variables: /^(OPENCODE_|(ANTHROPIC|OPENAI)_BASE_URL$)/,
    settings: [settings, addresses],
  });
  return { ...confined, variables: [...(confined.variables ?? []), ...variables] };
}

/** What one of OpenCode's commands prints as JSON. By way of a file, since it cuts long output to a pipe short. */
export async function askOpencode<T>(schema: z.ZodType<T>, args: string[], turn: Turn): Promise<T | null> {
  const { cwd, sandbox, signal } = turn;
  return withTempFolder('opencode', async (folder) => {
    const file = join(folder, 'answer.json');
    const argv = [...shell('"$@" > "$0"'), file, ...(await onUsersNode(['opencode', ...args], turn))];
    await runConfined(argv, { ...(await opencodeBelongings(turn)), cwd, sandbox, signal, timeoutMs: TIMEOUT_MS });
    return parseLine(schema, await readFile(file, 'utf8').catch(() => ''));
  });
}
