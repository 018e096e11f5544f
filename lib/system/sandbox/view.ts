// The files that one program in a sandbox sees.

import { mkdir, symlink, writeFile } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { namesOf } from '../../core/rules/state/environment.ts';
import { gitFolder } from '../git/folders.ts';
import { realPathOf } from '../machine/real-path.ts';
import { writableFolders } from './cache-places.ts';
import { hides, type Mount, mountAround, mountsOf, resolved } from './mounts.ts';
import { RESOLVER_MOUNTS } from './network/network.ts';
import { HOME, HOMES, isWithin, TEMP_FOLDERS } from './places.ts';
import { credentialPaths, ownPaths, PRIVATE_AREAS, serverSockets } from './private-places.ts';
import { settingsFiles } from './registries.ts';
import type { Sandbox } from './sandbox.ts';
import { installationOf, toolchainFolders } from './toolchain-places.ts';

export interface Shown {
  writable: string[];
  readable: string[];
  /** These are seen, and are as writable as the folder around them. */
  visible: string[];
  /** The user's checkout, of which only git's own folder is seen. */
  repo?: string;
  isInstall: boolean;
}

/** `scratch` makes a folder for files that are seen in the place of others. */
export async function viewOf(sandbox: Sandbox, shown: Shown, scratch: () => Promise<string>): Promise<Mount[]> {
  const { writable, readable, visible, repo, isInstall } = shown;
  const { grants, ownTemp } = sandbox.access;
  const settings: Mount[] = [];
  for (const { path, text } of settingsFiles(isInstall)) {
    const source = text === undefined ? undefined : join(await scratch(), `settings-${settings.length}`);
    if (source) await writeFile(source, text ?? '');
    settings.push({ path, access: 'read', source });
  }
  const git = repo ? await gitFolder(repo).catch(() => null) : null;
  const toolchains = [...toolchainFolders(), ...sandbox.tools.map(installationOf)];
  const secrets = [...credentialPaths(), ...ownPaths()];
  const usual = [
    ...mountsOf('none', [...PRIVATE_AREAS, ...(repo ? [repo] : [])]),
    ...mountsOf('scratch', HOMES),
    ...mountsOf('read', [...toolchains, ...(git ? [git] : []), '/etc/resolv.conf']),
    ...mountsOf(ownTemp ? 'scratch' : 'write', TEMP_FOLDERS),
    ...mountsOf('write', [...(ownTemp ? [ownTemp] : []), ...(await writableFolders())]),
    ...mountsOf('none', [...secrets, ...serverSockets()]),
    ...settings,
    ...(sandbox.network ? RESOLVER_MOUNTS : []),
    ...mountsOf('write', namesOf(grants, 'folder')),
    ...mountsOf('write', writable),
    ...mountsOf('read', readable),
  ];
  const kept = visible.length > 0 ? resolved(usual) : [];
  const isSecret = (path: string) => secrets.some((own) => isWithin(own, path));
  const isHidden = (path: string) => [path, realPathOf(path)].some((one) => one && hides(mountAround(kept, one)));
  const isWhole = (path: string) =>
    [repo, ...PRIVATE_AREAS].includes(path) || HOMES.some((home) => isWithin(path, home));
  return [
    ...usual,
    ...mountsOf(
      'read',
      visible.filter((path) => isHidden(path) && !isWhole(path) && !isSecret(path)),
    ),
  ];
}

/** Where no folder can be hidden behind an empty one, `HOME` is another folder, with links to what is shown of the real one. */
export async function linkHome(folder: string, mounts: Mount[]): Promise<string> {
  const home = join(folder, 'home');
  await mkdir(home);
  const shown = mounts.filter((mount) => !hides(mount) && isWithin(HOME, mount.path) && realPathOf(mount.path));
  const linked: string[] = [];
  for (const { path, source = path } of shown.sort((a, b) => a.path.length - b.path.length)) {
    if (path === HOME) return HOME;
    if (linked.some((outer) => isWithin(outer, path))) continue;
    const link = join(home, relative(HOME, path));
    await mkdir(dirname(link), { recursive: true });
    await symlink(source, link);
    linked.push(path);
  }
  return home;
}
