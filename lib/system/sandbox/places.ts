// Where things are on this machine. Project code sees none of the user's folders, apart from toolchains and caches.

import { homedir, tmpdir, userInfo } from 'node:os';
import { delimiter, isAbsolute, join } from 'node:path';
import { startingEnv } from '../machine/installation.ts';

export const HOME = homedir();
export const IS_MAC = process.platform === 'darwin';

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
export const PNPM_HOME = startingEnv.PNPM_HOME || join(IS_MAC ? join(HOME, 'Library') : DATA_HOME, 'pnpm');
export const PNPM_STORE = join(PNPM_HOME, 'store');

/** Bundler would install into Ruby's own folder, which no project may write. */
export const GEMS = join(CACHE_HOME, 'zeus-gems');

export const under = (folder: string, names: string) => names.split(' ').map((name) => join(folder, name));
export const absolute = (paths: (string | undefined)[]) =>
  paths.filter((path): path is string => isAbsolute(path ?? ''));

export const isWithin = (folder: string, path: string) => `${path}/`.startsWith(`${folder}/`);

/** What the user has opened on purpose, for every repository. */
export const OPENED = absolute(startingEnv.ZEUS_SANDBOX_WRITABLE?.split(delimiter) ?? []);
