// The user's own documents, as they stand on disk.

import { readdir, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { say } from '../../core/messages/index.ts';
import { orMissing, Problem } from '../../core/messages/problem.ts';
import { inside } from '../../system/machine/inside.ts';

const MAX_PLAN_BYTES = 5 * 1024 * 1024;

/** Null when there is no such file. The text keeps its BOM, so that writing it back changes no byte. */
export async function readPlanText(dir: string, file: string): Promise<string | null> {
  const found = await stat(await inside(dir, file)).catch(orMissing);
  if (!found) return null;
  if (found.size > MAX_PLAN_BYTES) {
    const size = (found.size / 1024 / 1024).toFixed(1);
    throw new Problem(422, 'plan_too_large', say.project.planTooLarge({ file, size }));
  }
  const bytes = await readFile(join(dir, file));
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw new Problem(422, 'plan_unreadable', say.project.notUtf8({ file }));
  }
}

/** The files of this name in any letter case, as paths from `dir`. */
export async function filesNamed(dir: string, folder: string, name: string): Promise<string[]> {
  const entries = (await readdir(join(dir, folder), { withFileTypes: true }).catch(orMissing)) ?? [];
  const found = entries.filter((entry) => !entry.isDirectory() && entry.name.toLowerCase() === name.toLowerCase());
  return found.map((entry) => join(folder, entry.name));
}

export const findFile = async (dir: string, folder: string, name: string) =>
  (await filesNamed(dir, folder, name))[0] ?? null;
