// What git keeps in small files. It is asked for so often that it is read, and git is not started.

import { existsSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { plainFile } from '../machine/plain-file.ts';

export const COMMIT_ID = /^[0-9a-f]{40,64}$/;

/** Git deletes refs by way of these, and refuses to while either of them is there already. */
export const PACKING_FILES = 'packed-refs.{lock,new}';

export const lineIn = (path: string) => plainFile(path)?.toString().trim();

/** The folder that a checkout's `.git` is or points to. */
export async function adminFolder(checkout: string): Promise<string> {
  const link = join(checkout, '.git');
  return statSync(link).isDirectory() ? link : resolve(checkout, lineIn(link)?.replace(/^gitdir: */, '') ?? '.git');
}

/** The folder that all of a repository's worktrees share. */
export async function gitFolder(checkout: string): Promise<string> {
  const admin = await adminFolder(checkout);
  return resolve(admin, lineIn(join(admin, 'commondir')) ?? '.');
}

/** Only where the branch has a file of its own. */
export const looseTipOf = (cwd: string, branch: string) =>
  gitFolder(cwd)
    .then((folder) => COMMIT_ID.exec(lineIn(join(folder, 'refs/heads', branch)) ?? '')?.[0])
    .catch(() => undefined);

const OWN_REF = /^refs\/zeus[\w-]*\/[\w-]+\/[\p{L}\p{N}_@%-]+$/u;

/** The commit on one of Zeus's own refs, and null if it has no such ref. Undefined where only git can tell. */
export async function commitOnOwnRef(cwd: string, ref: string): Promise<string | null | undefined> {
  const folder = OWN_REF.test(ref) && (await gitFolder(cwd).catch(() => null));
  if (!folder || existsSync(join(folder, 'reftable'))) return undefined;
  // In this order, since git removes a ref's file only after it has packed the ref.
  const line = lineIn(join(folder, ref));
  if (line !== undefined) return COMMIT_ID.exec(line)?.[0];
  return plainFile(join(folder, 'packed-refs'))?.includes('refs/zeus') ? undefined : null;
}
