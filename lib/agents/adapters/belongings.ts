// What an agent takes into the sandbox: its login, its settings and skills, and whatever those refer to, such as an MCP
// server's script, its token or its address.

import { statSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { isRecord } from '../../project/plans/loose.ts';
import { startingEnv } from '../../system/machine/installation.ts';
import { plainFile } from '../../system/machine/plain-file.ts';
import { realPathOf } from '../../system/machine/real-path.ts';
import { childEnv, providerKeys } from '../../system/processes/child-env.ts';
import type { Confinement } from '../../system/sandbox/confined.ts';
import { HOME } from '../../system/sandbox/places.ts';
import { originsIn } from '../../system/sandbox/registries.ts';
import { linkedFrom, placesOfProgram } from '../../system/sandbox/toolchain-places.ts';
import { variablesIn } from '../../system/sandbox/variables.ts';

interface Own {
  /** Where it keeps its login and its conversations. */
  folders?: string[];
  /** What a later session would run or obey, outside any sandbox. */
  instructions?: string[];
  variables?: RegExp;
  /** The values in its settings. */
  settings: unknown;
  /** Where its model is unless the settings say otherwise. */
  hosts?: string[];
}

/** Several agents read skills from here. */
const SHARED_SKILLS = join(HOME, '.agents');

/** The variables that the user has named for agents. */
export const namedKeys = () => startingEnv.ZEUS_AGENT_KEYS?.split(/[\s,]+/).filter(Boolean) ?? [];

/** A file that can't be read refers to nothing. */
export function settingsIn(path: string, parse: (text: string) => unknown): Record<string, unknown> {
  try {
    return Object(parse(new TextDecoder().decode(plainFile(path) ?? undefined)));
  } catch {
    return {};
  }
}

const stringsIn = (value: unknown): string[] =>
  typeof value === 'string'
    ? [value]
    : Array.isArray(value) || isRecord(value)
      ? Object.values(value).flatMap(stringsIn)
      : [];

function pathsIn(text: string): string[] {
  const expanded = text.replace(/(?<=^|[\s"'=:])(~|\$HOME|\$\{HOME\})(?=\/)/g, () => HOME);
  const named = expanded.match(/(?<=^|["'])\/[^"'\n]+|(?<=^|[\s=:])\/[^\s"';|&()}]+/g) ?? [];
  return named.flatMap((path) => (realPathOf(path) && statSync(path).isFile() ? placesOfProgram(path) : path));
}

/** `secrets` are the variables that are the agent's alone, and not for the commands that it runs. */
export async function belongings(own: Own): Promise<{ confined: Confinement; secrets: string[] }> {
  const { folders = [], instructions = [], variables: ownNames, settings, hosts = [] } = own;
  for (const folder of folders) await mkdir(folder, { recursive: true });
  const [users, texts] = [childEnv(), stringsIn(settings)];
  // Codex names a variable without any sign.
  const referred = texts.flatMap((text) => [...variablesIn(text), ...(/^[A-Z][A-Z\d]*_\w+$/.test(text) ? [text] : [])]);
  const variables = Object.keys(users).filter(
    (name) => ownNames?.test(name) || [...referred, ...namedKeys()].includes(name),
  );
  const said = [...texts, ...variables.map((name) => users[name] ?? '')];
  const readable = [...instructions, SHARED_SKILLS];
  const links = [...folders, ...readable, join(SHARED_SKILLS, 'skills')].flatMap(linkedFrom);
  return {
    confined: {
      ...{ writable: folders, readable, variables },
      visible: [...said.flatMap(pathsIn), ...links],
      servers: [...originsIn(said.join('\n')), ...hosts.map((host) => `https://${host}`)],
    },
    secrets: variables.filter(
      (name) => providerKeys().includes(name) || (referred.includes(name) && !/^(HOME|PATH|USER)$/.test(name)),
    ),
  };
}
