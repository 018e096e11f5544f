// What project code sees of the machine's folders: none of the user's own, apart from toolchains and caches.

import { existsSync, readdirSync, readlinkSync, realpathSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { homedir, tmpdir, userInfo } from 'node:os';
import { basename, delimiter, dirname, isAbsolute, join, resolve } from 'node:path';
import which from 'which';
import { dataFolder, PACKAGE_ROOT, SERVICE_FOLDER, startingEnv } from '../machine/installation.ts';
import { WORK_AREAS, workArea } from '../machine/work-folder.ts';
import { childEnv } from '../processes/child-env.ts';
import { procText } from '../processes/descendants.ts';
import { CACHE_PLACES, TOOLCHAIN_PLACES, valuesNamed } from './variables.ts';

export const HOME = homedir();
const IS_MAC = process.platform === 'darwin';

/** Java and ssh take the home from the account, whatever `HOME` says. A container's user may have no account. */
function accountHome(): string {
  try {
    return userInfo().homedir;
  } catch {
    return HOME;
  }
}
export const HOMES = [...new Set([HOME, accountHome()])];

export const TEMP_FOLDERS = [...new Set(['/tmp', tmpdir()])];

export const CONFIG_HOME = startingEnv.XDG_CONFIG_HOME || join(HOME, '.config');
export const DATA_HOME = startingEnv.XDG_DATA_HOME || join(HOME, '.local/share');
export const STATE_HOME = startingEnv.XDG_STATE_HOME || join(HOME, '.local/state');
export const CACHE_HOME = startingEnv.XDG_CACHE_HOME || join(HOME, '.cache');
export const CARGO_HOME = startingEnv.CARGO_HOME || join(HOME, '.cargo');
export const GRADLE_HOME = startingEnv.GRADLE_USER_HOME || join(accountHome(), '.gradle');
const PNPM_HOME = startingEnv.PNPM_HOME || join(IS_MAC ? join(HOME, 'Library') : DATA_HOME, 'pnpm');
export const PNPM_STORE = join(PNPM_HOME, 'store');

/** Bundler would install into Ruby's own folder, which no project may write. */
export const GEMS = join(CACHE_HOME, 'zeus-gems');

export const under = (folder: string, names: string) => names.split(' ').map((name) => join(folder, name));
const absolute = (paths: (string | undefined)[]) => paths.filter((path): path is string => isAbsolute(path ?? ''));

export const isWithin = (folder: string, path: string) => `${path}/`.startsWith(`${folder}/`);

/** Null for a path that leads nowhere, or where this user can't go. */
export function realPathOf(path: string): string | null {
  try {
    return realpathSync.native(path);
  } catch {
    return null;
  }
}

/** Other people's homes, other disks, and the sockets of the machine's services. */
export const PRIVATE_AREAS = IS_MAC ? ['/Users', '/Volumes'] : ['/home', '/root', '/mnt', '/media', '/run'];

/** What the user has opened on purpose, for every repository. */
const OPENED = absolute(startingEnv.ZEUS_SANDBOX_WRITABLE?.split(delimiter) ?? []);

const CREDENTIALS =
  '.ssh .gnupg .aws .azure .kube .pgpass .git-credentials .config/gh .config/glab-cli .config/tea .config/gcloud .claude .claude.json .codex .gemini .local/share/opencode';

/** Hidden wherever they lie, also within a folder that the user has opened. */
export const credentialPaths = () =>
  [
    ...HOMES.flatMap((home) => under(home, CREDENTIALS)),
    ...absolute([
      startingEnv.SSH_AUTH_SOCK,
      startingEnv.GOOGLE_APPLICATION_CREDENTIALS,
      startingEnv.GH_CONFIG_DIR,
      startingEnv.CODEX_HOME,
      startingEnv.CLAUDE_CONFIG_DIR,
    ]),
    ...[`/tmp/tmux-${process.getuid?.()}`, '/tmp/.X11-unix'],
  ].filter((path) => !OPENED.includes(path));

/** The sockets on which the machine's servers listen. Those in a folder below the temp folder are programs' own. */
export function serverSockets(): string[] {
  const listening = procText('/proc/net/unix').match(/(?<= 00010000 0001 01 +\d+ )\/.*/g) ?? [];
  return listening.filter((path) => !TEMP_FOLDERS.some((temp) => isWithin(temp, dirname(dirname(path)))));
}

const own = new Set([dataFolder(), join(HOME, '.zeus')]);

export const ownPaths = () => [...own, ...WORK_AREAS.map((area) => workArea(dataFolder(), area))];
/** What to hide in a sandbox that can't show a worktree within a folder that it hides. */
export const ownSecrets = () =>
  [...own].flatMap((path) =>
    path === dataFolder() ? under(path, `token server.json database backups ${SERVICE_FOLDER}`) : path,
  );
export const hideFromProjects = (path: string) => void own.add(path);

export const googleLogins = () => absolute([join(HOME, '.config/gcloud'), startingEnv.GOOGLE_APPLICATION_CREDENTIALS]);
export const cloudLogins = () => [...googleLogins(), join(HOME, '.aws'), join(HOME, '.azure')];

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

/** The usual places hold the caches of browsers and of other programs too, so only those of toolchains are shown. */
const cachesNamed = (names: string) => [
  ...under(CACHE_HOME, names),
  ...(IS_MAC ? under(join(HOME, 'Library/Caches'), names) : []),
];

/** By the program that uses them, so that none is made for a program that the user lacks. */
const CACHES: Record<string, string[]> = {
  node: [join(HOME, '.npm'), ...cachesNamed('node node-gyp ms-playwright Cypress puppeteer prisma')],
  // pnpm and uv fetch the version of pnpm or Python that a project asks for.
  pnpm: [...under(PNPM_HOME, 'store .tools'), ...cachesNamed('pnpm')],
  uv: [join(DATA_HOME, 'uv/python'), ...cachesNamed('uv')],
  yarn: [join(HOME, '.yarn/berry'), ...cachesNamed(IS_MAC ? 'Yarn' : 'yarn')],
  bun: [join(HOME, '.bun/install/cache')],
  deno: cachesNamed('deno'),
  python3: cachesNamed('pip'),
  poetry: cachesNamed('pypoetry'),
  'pre-commit': cachesNamed('pre-commit'),
  go: [join(startingEnv.GOPATH?.split(delimiter)[0] || join(HOME, 'go'), 'pkg'), ...cachesNamed('go-build')],
  'golangci-lint': cachesNamed('golangci-lint'),
  cargo: under(CARGO_HOME, 'registry git'),
  java: [
    ...HOMES.flatMap((home) => under(home, '.m2/repository .m2/wrapper')),
    ...under(GRADLE_HOME, 'caches wrapper jdks'),
  ],
  bundle: [GEMS],
  composer: cachesNamed('composer'),
  dotnet: [join(HOME, '.nuget/packages')],
};

async function makeCaches(): Promise<string[]> {
  const used = await Promise.all(
    Object.entries(CACHES).map(async ([program, folders]) =>
      (await which(program, { path: childEnv().PATH, nothrow: true })) ? folders : [],
    ),
  );
  const made = await Promise.all(
    absolute([...valuesNamed(CACHE_PLACES), ...used.flat()]).map((folder) =>
      mkdir(folder, { recursive: true }).then(
        () => folder,
        () => [],
      ),
    ),
  );
  return [...new Set(made.flat())];
}

let caches: Promise<string[]> | undefined;

/** Package managers' caches, which exist afterwards, and what the user has opened. */
export async function writableFolders(): Promise<string[]> {
  caches ??= makeCaches();
  return [...(await caches), ...OPENED];
}
