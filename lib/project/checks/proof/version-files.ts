// Writes one version of the work after another into a worktree, so that no tool takes it for the one before.

import { mkdir, rm, stat, utimes, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { orMissing } from '../../../core/messages/problem.ts';
import { inside } from '../../../system/machine/inside.ts';
import { plainFile } from '../../../system/machine/plain-file.ts';
import type { Version } from './versions.ts';

/** Some makes take a file for unchanged within one second of its last change. */
const GOES_BY_SECONDS = /\.(c|cc|cpp|cxx|h|hh|hpp)$/;

/** Python takes a file of the same size and second from its cache, so each version of one gets a later second. */
async function replace(file: string, content: string | Buffer): Promise<void> {
  const last = file.endsWith('.py') ? await stat(file).catch(orMissing) : null;
  await writeFile(file, content);
  const later = new Date(Math.max(Date.now(), (last?.mtimeMs ?? 0) + 1001));
  if (last) await utimes(file, later, later);
}

export class VersionFiles {
  readonly #top: string;
  /** What the files that a version has changed held before it. */
  readonly #originals = new Map<string, Buffer | null>();

  constructor(top: string) {
    this.#top = top;
  }

  /** The files that only the last version has changed are put back. */
  async write(version: Version): Promise<void> {
    const paths = [...new Set([...this.#originals.keys(), ...version.keys()])];
    if (paths.some((path) => GOES_BY_SECONDS.test(path))) await sleep(1010 - (Date.now() % 1000));
    for (const path of paths) {
      const file = await inside(this.#top, path);
      if (!this.#originals.has(path)) this.#originals.set(path, plainFile(file));
      const content = version.has(path) ? version.get(path) : this.#originals.get(path);
      if (!version.has(path)) this.#originals.delete(path);
      await mkdir(dirname(file), { recursive: true });
      await (content === null || content === undefined ? rm(file, { force: true }) : replace(file, content));
    }
  }
}
