import { randomBytes } from 'node:crypto';
import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { say } from '../../core/messages/index.ts';
import { causeOf, orMissing, Problem } from '../../core/messages/problem.ts';
import { tryLockFile, type Unlock } from '../../system/machine/file-lock.ts';
import { ownerLock, startingEnv } from '../../system/machine/installation.ts';

/** How to reach the process that owns a data folder. */
export interface Owner {
  url: string;
  token: string;
  pid: number;
  /** Tells the owner from whatever may have taken its port since. */
  instance: string;
  /** True for `zeus serve`, false for a command that leaves when its work is done. */
  lasting: boolean;
}

const ownerFile = (home: string) => join(home, 'server.json');
const PRIVATE = { mode: 0o600 };

/** Null when another process owns the data folder. */
export async function tryToOwn(home: string): Promise<Unlock | null> {
  const unlock = await tryLockFile(ownerLock(home)).catch((error) => {
    throw new Problem(400, 'home_unwritable', say.server.badDataFolder({ home, cause: causeOf(error) }));
  });
  if (unlock) await withdrawOwner(home);
  return unlock;
}

export const publishOwner = (home: string, owner: Owner) =>
  writeFileAtomic(ownerFile(home), JSON.stringify(owner), PRIVATE);

export const withdrawOwner = (home: string) => rm(ownerFile(home), { force: true });

/** Null while the owner is starting, stopping or only reading. */
export async function findOwner(home: string): Promise<Owner | null> {
  const owner: Owner | null = JSON.parse((await readFile(ownerFile(home), 'utf8').catch(orMissing)) ?? 'null');
  if (!owner) return null;
  const health = await fetch(`${owner.url}/api/health`, { signal: AbortSignal.timeout(5000) })
    .then((response) => response.json())
    .catch(() => null);
  return health?.instance === owner.instance ? owner : null;
}

/** `ZEUS_TOKEN`, or else one that is made once and kept, so that browsers stay signed in over a restart. */
export async function accessToken(home: string): Promise<string> {
  const file = join(home, 'token');
  const known = startingEnv.ZEUS_TOKEN || (await readFile(file, 'utf8').catch(orMissing))?.trim();
  if (known) return known;
  const token = randomBytes(24).toString('base64url');
  await writeFileAtomic(file, token, PRIVATE);
  return token;
}
