// What is hidden from project code: the user's logins and servers, and Zeus's own data.

import { dirname, join } from 'node:path';
import { dataFolder, SERVICE_FOLDER, startingEnv } from '../machine/installation.ts';
import { WORK_AREAS, workFolder } from '../machine/work-folder.ts';
import { procText } from '../processes/descendants.ts';
import { absolute, HOME, HOMES, IS_MAC, isWithin, OPENED, TEMP_FOLDERS, under } from './places.ts';

/** Other people's homes, other disks, and the sockets of the machine's services. */
export const PRIVATE_AREAS = IS_MAC ? ['/Users', '/Volumes'] : ['/home', '/root', '/mnt', '/media', '/run'];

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

export function ownPaths(): string[] {
  const work = workFolder(dataFolder());
  return [...own, ...WORK_AREAS.map((area) => join(work, area))];
}

/** What to hide in a sandbox that can't show a worktree within a folder that it hides. */
export const ownSecrets = () =>
  [...own].flatMap((path) =>
    path === dataFolder() ? under(path, `token server.json database backups ${SERVICE_FOLDER}`) : path,
  );
export const hideFromProjects = (path: string) => void own.add(path);

export const googleLogins = () => absolute([join(HOME, '.config/gcloud'), startingEnv.GOOGLE_APPLICATION_CREDENTIALS]);
export const cloudLogins = () => [...googleLogins(), join(HOME, '.aws'), join(HOME, '.azure')];
