// The versions of toolchains that a repository pins, and where the user's version managers have them.

import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { parse as parseToml } from 'smol-toml';
import { startingEnv } from '../../../system/machine/installation.ts';
import { DATA_HOME, HOME } from '../../../system/sandbox/places.ts';
import { listOf, parsed, recordOf } from '../sources/source.ts';
import { textIn } from '../stacks/stack.ts';

export interface Pin {
  tool: string;
  /** As the repository has it. */
  wanted: string;
  source: string;
  /** The installation that is used, if a manager has one. Otherwise the one on PATH is. */
  folder?: string;
  version?: string;
  env?: Record<string, string>;
}

const ALIASES: Record<string, string> = { nodejs: 'node', golang: 'go', 'dotnet-core': 'dotnet' };
const OWN_FILES = {
  '.nvmrc': 'node',
  '.node-version': 'node',
  '.python-version': 'python',
  '.ruby-version': 'ruby',
  '.java-version': 'java',
  '.go-version': 'go',
  '.php-version': 'php',
};

const linesOf = (text: string) =>
  text
    .split('\n')
    .map((line) => line.replace(/#.*/, '').trim())
    .filter(Boolean);
const json = (text: string) => parsed(text, JSON.parse);

type Reader = (text: string) => [tool: string, version: unknown][];

const mise: Reader = (text) =>
  Object.entries(recordOf(parsed(text, parseToml).tools)).map(([tool, value]) => {
    const [first] = listOf(value);
    return [tool, recordOf(first).version ?? first];
  });
const pairs =
  (separator: RegExp): Reader =>
  (text) =>
    linesOf(text).map((line) => [line.split(separator)[0] ?? '', line.split(separator)[1]]);
const rustup: Reader = (text) => [['rust', recordOf(parsed(text, parseToml).toolchain).channel ?? linesOf(text)[0]]];

/** Of two that pin one tool, the first counts. */
const READERS: Record<string, Reader> = {
  'mise.toml': mise,
  '.mise.toml': mise,
  '.tool-versions': pairs(/\s+/),
  ...Object.fromEntries(
    Object.entries(OWN_FILES).map(([file, tool]) => [file, (text: string) => [[tool, linesOf(text)[0]]]]),
  ),
  'package.json': (text) => [['node', recordOf(json(text).volta).node]],
  '.sdkmanrc': pairs(/\s*=\s*/),
  'rust-toolchain.toml': rustup,
  'rust-toolchain': rustup,
};

const homeOf = (variable: string, usual: string) => startingEnv[variable] || usual;

/** The folders in which managers keep a folder for each version. */
function shelvesOf(tool: string): string[] {
  const names = [tool, ...Object.keys(ALIASES).filter((alias) => ALIASES[alias] === tool)];
  const general = [homeOf('MISE_DATA_DIR', join(DATA_HOME, 'mise')), homeOf('ASDF_DATA_DIR', join(HOME, '.asdf'))];
  const fnm = [
    homeOf('FNM_DIR', join(DATA_HOME, 'fnm')),
    join(HOME, '.fnm'),
    join(HOME, 'Library/Application Support/fnm'),
  ];
  const special: Record<string, string[]> = {
    node: [
      join(homeOf('NVM_DIR', join(HOME, '.nvm')), 'versions/node'),
      ...fnm.map((folder) => join(folder, 'node-versions')),
      join(homeOf('VOLTA_HOME', join(HOME, '.volta')), 'tools/image/node'),
    ],
    python: [
      join(homeOf('PYENV_ROOT', join(HOME, '.pyenv')), 'versions'),
      homeOf('UV_PYTHON_INSTALL_DIR', join(DATA_HOME, 'uv/python')),
    ],
    ruby: [join(homeOf('RBENV_ROOT', join(HOME, '.rbenv')), 'versions')],
    rust: [join(homeOf('RUSTUP_HOME', join(HOME, '.rustup')), 'toolchains')],
  };
  return [
    ...general.flatMap((folder) => names.map((name) => join(folder, 'installs', name))),
    ...(special[tool] ?? []),
    join(homeOf('SDKMAN_DIR', join(HOME, '.sdkman')), 'candidates', tool),
  ];
}

/** `3.12.4` of `cpython-3.12.4-macos`, and `21.0.2` of `temurin-21.0.2+13`. */
const numberIn = (name: string) => /(?<=^v?|-)\d+(\.\d+)*/.exec(name)?.[0];

export const fitsPin = (wanted: string, version: string) => `${version}.`.startsWith(`${numberIn(wanted)}.`);

/** The newest that fits. */
async function installed(tool: string, wanted: string): Promise<Pick<Pin, 'folder' | 'version'>> {
  const found = [];
  for (const shelf of shelvesOf(tool)) {
    for (const name of await readdir(shelf).catch(() => [])) {
      const version = numberIn(name) ?? '';
      const folder = ['.', 'installation', 'go', 'Contents/Home']
        .map((inner) => join(shelf, name, inner))
        .find((path) => existsSync(join(path, 'bin')));
      if (folder && fitsPin(wanted, version) && !/^(pypy|graalpy|jruby|truffleruby)/.test(name))
        found.push({ folder, version });
    }
  }
  return found.sort((a, b) => b.version.localeCompare(a.version, 'en', { numeric: true }))[0] ?? {};
}

/** From the project's folder up to the top of its repository. A pin such as `lts/*` or `stable` names no version. */
export async function pinsIn(dir: string, top: string, nearer: Pin[] = []): Promise<Pin[]> {
  const pins = [...nearer];
  for (const [source, read] of Object.entries(READERS)) {
    for (const [name, value] of read(await textIn(dir, source))) {
      const [tool, wanted] = [ALIASES[name.toLowerCase()] ?? name.toLowerCase(), String(value ?? '')];
      const isVersion = /^[\w-]+$/.test(tool) && numberIn(wanted) && !wanted.startsWith('nightly');
      if (!isVersion || pins.some((pin) => pin.tool === tool)) continue;
      const { folder, version } = await installed(tool, wanted);
      pins.push({
        tool,
        wanted,
        source,
        folder,
        version,
        ...(tool === 'java' && folder && { env: { JAVA_HOME: folder } }),
      });
    }
  }
  return join(dir, '.') === top || dir === dirname(dir) ? pins : pinsIn(dirname(dir), top, pins);
}
