// The folders that project code may write besides its worktree, and those that it may not see.

import { mkdir } from 'node:fs/promises';
import { homedir, tmpdir, userInfo } from 'node:os';
import { delimiter, isAbsolute, join } from 'node:path';
import which from 'which';
import { dataFolder, SERVICE_FOLDER, startingEnv } from '../machine/installation.ts';
import { childEnv } from '../processes/child-env.ts';

const HOME = homedir();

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

const CREDENTIALS =
  '.ssh .gnupg .aws .azure .kube .pgpass .git-credentials .config/gh .config/glab-cli .config/tea .config/gcloud .claude .claude.json .codex .gemini .local/share/opencode'.split(
    ' ',
  );
/** Services of the user's session that would run a command, or sign, on request. */
const SESSION = ['bus', 'systemd', 'gnupg', 'keyring'].map((name) => `/run/user/${process.getuid?.()}/${name}`);

const absolute = (paths: (string | undefined)[]) => paths.filter((path): path is string => isAbsolute(path ?? ''));

/** What the user has opened on purpose. */
const OPENED = absolute(startingEnv.ZEUS_SANDBOX_WRITABLE?.split(delimiter) ?? []);

export const credentialPaths = () =>
  [
    ...HOMES.flatMap((home) => CREDENTIALS.map((name) => join(home, name))),
    ...SESSION,
    ...absolute([
      startingEnv.SSH_AUTH_SOCK,
      startingEnv.GOOGLE_APPLICATION_CREDENTIALS,
      startingEnv.GH_CONFIG_DIR,
      startingEnv.CODEX_HOME,
      startingEnv.CLAUDE_CONFIG_DIR,
    ]),
    `/tmp/tmux-${process.getuid?.()}`,
  ].filter((path) => !OPENED.includes(path));

/** A Postgres server's own socket asks its local users for no password. */
const own = new Set([dataFolder(), join(HOME, '.zeus'), ...(startingEnv.ZEUS_DATABASE_URL ? ['/run/postgresql'] : [])]);

export const ownPaths = () => [...own];
/** What to hide in a sandbox that can't show a worktree within a folder that it hides. */
export const ownSecrets = () =>
  ownPaths().flatMap((path) =>
    path === dataFolder()
      ? ['token', 'server.json', 'database', 'backups', SERVICE_FOLDER].map((name) => join(path, name))
      : path,
  );
export const hideFromProjects = (path: string) => void own.add(path);

export const googleLogins = () => absolute([join(HOME, '.config/gcloud'), startingEnv.GOOGLE_APPLICATION_CREDENTIALS]);
export const cloudLogins = () => [...googleLogins(), join(HOME, '.aws'), join(HOME, '.azure')];

const IS_MAC = process.platform === 'darwin';

const DATA_HOME = startingEnv.XDG_DATA_HOME || join(HOME, IS_MAC ? 'Library' : '.local/share');
export const PNPM_STORE = join(startingEnv.PNPM_HOME || join(DATA_HOME, 'pnpm'), 'store');

const NAMED_CACHES =
  'GOCACHE GOMODCACHE PIP_CACHE_DIR UV_CACHE_DIR POETRY_CACHE_DIR YARN_CACHE_FOLDER COREPACK_HOME BUN_INSTALL_CACHE_DIR'.split(
    ' ',
  );
const COMMON_CACHES = [
  startingEnv.npm_config_cache || join(HOME, '.npm'),
  startingEnv.XDG_CACHE_HOME || join(HOME, '.cache'),
  // Go, pip, Poetry, Yarn, pnpm and Playwright keep theirs here.
  IS_MAC ? join(HOME, 'Library/Caches') : undefined,
];

/** By the program that uses them, so that none is made for a program that the user lacks. */
const CACHES: Record<string, string[]> = {
  // pnpm and uv fetch the version of pnpm or Python that a project asks for.
  pnpm: [PNPM_STORE, join(PNPM_STORE, '../.tools')],
  uv: [join(startingEnv.XDG_DATA_HOME || join(HOME, '.local/share'), 'uv/python')],
  yarn: [join(HOME, '.yarn/berry')],
  bun: [join(HOME, '.bun/install/cache')],
  go: [join(startingEnv.GOPATH?.split(delimiter)[0] || join(HOME, 'go'), 'pkg')],
  cargo: ['registry', 'git'].map((name) => join(startingEnv.CARGO_HOME || join(HOME, '.cargo'), name)),
  java: [
    ...HOMES.flatMap((home) => [join(home, '.m2/repository'), join(home, '.m2/wrapper')]),
    startingEnv.GRADLE_USER_HOME || join(accountHome(), '.gradle'),
  ],
};

async function makeCaches(): Promise<string[]> {
  const used = await Promise.all(
    Object.entries(CACHES).map(async ([program, folders]) =>
      (await which(program, { path: childEnv().PATH, nothrow: true })) ? folders : [],
    ),
  );
  const folders = absolute([...COMMON_CACHES, ...NAMED_CACHES.map((name) => startingEnv[name]), ...used.flat()]);
  const made = await Promise.all(
    folders.map((folder) =>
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
