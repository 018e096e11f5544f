// Gradle keeps its caches locked until another Gradle asks for them over the loopback. That request can't enter or leave
// a sandbox's own network, so beside the user's idle daemon or another job, Gradle would wait a minute and fail. Each
// program there gets caches that no other is using, and reads the user's downloads without a lock.

import { existsSync, readdirSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { tryLockFile, type Unlock } from '../machine/file-lock.ts';
import type { Mount } from './mounts.ts';
import { CACHE_HOME, GRADLE_HOME } from './places.ts';

const USERS = join(GRADLE_HOME, 'caches');
const OWN = join(CACHE_HOME, 'zeus-gradle');
/** Where the user's are seen. It never changes, since Gradle remembers files by their paths. */
const BORROWED = join(OWN, 'borrowed');

export const GRADLE_FILES = ['build.gradle', 'build.gradle.kts', 'settings.gradle', 'settings.gradle.kts'];

function hasBuild(dir: string): boolean {
  const folders = readdirSync(dir, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  return [dir, ...folders.map(({ name }) => join(dir, name))].some((one) =>
    GRADLE_FILES.some((name) => existsSync(join(one, name))),
  );
}

/** The first that is free, and so the best filled. `group` names those to choose from. */
async function claim(group: string): Promise<{ folder: string; release: Unlock }> {
  for (let number = 1; ; number += 1) {
    const folder = join(OWN, `${group}-${number}`);
    const release = await tryLockFile(`${folder}.lock`);
    if (release) return { folder, release };
  }
}

/** Null for a program that has no use for them, and where the home can't be written, as in some containers. */
export async function claimGradleCaches(argv: string[], cwd: string) {
  const isBuild = /\bgradlew?\b/.test(argv.join(' '));
  if (!isBuild && !hasBuild(cwd)) return null;
  const made = await Promise.allSettled([USERS, BORROWED].map((folder) => mkdir(folder, { recursive: true })));
  if (made.some(({ status }) => status === 'rejected')) return null;
  // An agent or an app may hold its caches for an hour and never build, so it gets none that builds have filled.
  const { folder, release } = await claim(isBuild ? 'builds' : 'others');
  await mkdir(folder, { recursive: true });
  const mounts: Mount[] = [
    { path: USERS, access: 'write', source: folder },
    { path: BORROWED, access: 'read', source: USERS },
  ];
  // Gradle warns of a read-only cache that has no downloads.
  const env: Record<string, string> = existsSync(join(USERS, 'modules-2')) ? { GRADLE_RO_DEP_CACHE: BORROWED } : {};
  return { mounts, env, release };
}
