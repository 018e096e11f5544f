import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { orMissing } from '../../core/messages/problem.ts';

export const backupFolder = (home: string) => join(home, 'backups');

/** The paths of the backups that Zeus has taken by itself, newest first. Each is named for its time. */
export async function rollingBackups(home: string): Promise<string[]> {
  const names = (await readdir(backupFolder(home)).catch(orMissing)) ?? [];
  const own = names.filter((name) => /^\d{4}-[\dT-]+Z\.backup$/.test(name));
  return own
    .sort()
    .reverse()
    .map((name) => join(backupFolder(home), name));
}
