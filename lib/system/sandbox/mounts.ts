// A sandbox's view of the files, in terms that do not depend on what enforces it.

import { basename, dirname, join } from 'node:path';
import { realPathOf } from '../machine/real-path.ts';
import { isWithin } from './places.ts';

export interface Mount {
  path: string;
  /** `scratch` hides a folder behind an empty one that may be written, and is gone afterwards. */
  access: 'read' | 'write' | 'scratch' | 'none';
  /** What is seen there, if not the path itself. */
  source?: string;
}

export const hides = (mount?: Mount) => mount?.access === 'none' || mount?.access === 'scratch';

export const mountsOf = (access: Mount['access'], paths: string[]): Mount[] => paths.map((path) => ({ path, access }));

/** The deepest of these that holds the path. They are in the order of `resolved`. */
export const mountAround = (mounts: Mount[], path: string) => mounts.findLast((mount) => isWithin(mount.path, path));

/**
 * By their real paths, the outermost first, without those that change nothing. The rest of the machine can be read and
 * not written. The deepest mount decides, and of two at one path the later.
 */
export function resolved(mounts: Mount[]): Mount[] {
  const byPath = new Map<string, Mount>();
  for (const mount of mounts) {
    const path = realPathOf(mount.path);
    if (path && path !== '/') byPath.set(path, { ...mount, path });
  }
  const kept: Mount[] = [];
  for (const mount of [...byPath.values()].sort((a, b) => a.path.length - b.path.length)) {
    const around = mountAround(kept, mount.path);
    const isIdle = mount.access === 'none' ? hides(around) : mount.access === (around?.access ?? 'read');
    if (mount.source || !isIdle) kept.push(mount);
  }
  return kept;
}

/** The links by which shown paths are reached, where those lie in a hidden folder. */
export function linksTo(mounts: Mount[], kept: Mount[]): { path: string; target: string }[] {
  const links = new Map<string, string>();
  for (const { path: shown } of mounts.filter((mount) => !hides(mount))) {
    const target = realPathOf(shown);
    if (!target || target === shown) continue;
    // A hidden folder on the way has lost its own links, so the path goes on there as it is written.
    let path = '/';
    for (const name of shown.split('/')) {
      const here = hides(mountAround(kept, path)) ? path : (realPathOf(path) ?? path);
      path = join(here, name);
    }
    const isTaken = kept.some((mount) => isWithin(path, mount.path));
    if (basename(path) && hides(mountAround(kept, dirname(path))) && !isTaken) links.set(path, target);
  }
  const paths = [...links.keys()];
  return [...links]
    .filter(([path]) => !paths.some((other) => other !== path && isWithin(other, path)))
    .map(([path, target]) => ({ path, target }));
}
