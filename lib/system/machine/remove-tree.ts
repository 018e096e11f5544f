import { chmod, lstat, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { codeOf, orMissing } from '../../core/messages/problem.ts';

async function open(path: string): Promise<void> {
  if (!(await lstat(path).catch(orMissing))?.isDirectory()) return;
  await chmod(path, 0o700).catch(orMissing);
  for (const name of (await readdir(path).catch(orMissing)) ?? []) await open(join(path, name));
}

/** Removes what project code has had its hands on. Only root can empty a read-only folder, such as Go's cache makes. */
export async function removeTree(path: string): Promise<void> {
  const remove = () => rm(path, { recursive: true, force: true, maxRetries: 3 });
  await remove().catch((error) => (codeOf(error) === 'EACCES' ? open(path).then(remove) : Promise.reject(error)));
}
