// The folders that project code needs in order to run the user's programs.

import { existsSync, readdirSync, readlinkSync } from 'node:fs';
import { basename, delimiter, dirname, join, resolve } from 'node:path';
import { PACKAGE_ROOT } from '../machine/installation.ts';
import { realPathOf } from '../machine/real-path.ts';
import { childEnv } from '../processes/child-env.ts';
import { absolute, CONFIG_HOME, DATA_HOME, GRADLE_HOME, HOME, HOMES, isWithin, PNPM_HOME, under } from './places.ts';
import { PRIVATE_AREAS } from './private-places.ts';
import { TOOLCHAIN_PLACES, valuesNamed } from './variables.ts';

const VERSION_MANAGERS = [
  ...under(HOME, '.nvm .fnm .volta .asdf .pyenv .rbenv .rvm .nodenv .goenv .jenv .phpenv .rustup .sdkman .jdks sdk'),
  ...under(HOME, '.tool-versions .local/lib .local/pipx .gem/ruby'),
  ...under(DATA_HOME, 'mise fnm uv/tools pipx pypoetry gem'),
  ...under(CONFIG_HOME, 'mise'),
  ...under(join(HOME, 'Library'), 'Java Python'),
  ...under(join(HOME, 'Library/Application Support'), 'fnm pypoetry/venv'),
  join(GRADLE_HOME, 'init.d'),
  PNPM_HOME,
];

/** What programs in a folder need around them. A folder that holds more than one installation stands for itself. */
export function installationOf(folder: string): string {
  const [modules] = /^.*?\/node_modules(?=\/|$)/.exec(folder) ?? [];
  const parent = dirname(folder);
  const isShared =
    HOMES.some((home) => [home, join(home, '.local')].includes(parent)) || existsSync(join(parent, '.git'));
  const hasParts = ['lib', 'libexec'].some((name) => existsSync(join(parent, name)));
  return modules ?? (/^s?bin$/.test(basename(folder)) && hasParts && !isShared ? parent : folder);
}

const isPrivate = (path: string) => [...HOMES, ...PRIVATE_AREAS].some((area) => isWithin(area, path));

/** What it takes to run this program. A file that lies in the home itself stands alone. */
export function placesOfProgram(path: string): string[] {
  const real = realPathOf(path);
  return real ? [path, HOMES.includes(dirname(real)) ? real : installationOf(dirname(real))] : [];
}

/** The links in a folder that lead to private places, such as from `~/.local/bin` to an installation. */
export function linkedFrom(folder: string): string[] {
  try {
    return readdirSync(folder, { withFileTypes: true })
      .flatMap((entry) => (entry.isSymbolicLink() ? resolve(folder, readlinkSync(join(folder, entry.name))) : []))
      .filter(isPrivate);
  } catch {
    return [];
  }
}

let toolchains: string[] | undefined;

/** Whatever is on PATH, with Zeus and its Node. */
export function toolchainFolders(): string[] {
  if (toolchains) return toolchains;
  const entries = absolute(childEnv().PATH?.split(delimiter) ?? []).filter((entry) => !HOMES.includes(entry));
  const programs = [process.execPath, ...entries.flatMap(linkedFrom)];
  const found = [
    ...[...VERSION_MANAGERS, ...absolute(valuesNamed(TOOLCHAIN_PLACES))],
    ...[PACKAGE_ROOT, ...entries].map(installationOf),
    ...programs.flatMap(placesOfProgram),
  ];
  toolchains = [...new Set(found)].filter((path) => !HOMES.includes(path));
  return toolchains;
}
