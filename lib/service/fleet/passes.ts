// What one process of a fleet shows to another. Only a process that can read the database can make one.
import { createHmac, timingSafeEqual } from 'node:crypto';
import type { Database } from '../store/database.ts';
import { fleetSecret } from '../store/settings.ts';

/** `job` is for git, and names a lease. `relay` is for a request that another server passes on, and names its caller. */
type Kind = 'job' | 'relay';

const secrets = new WeakMap<Database, string>();

async function signature(db: Database, kind: Kind, subject: string): Promise<string> {
  const secret = secrets.get(db) ?? (await fleetSecret(db));
  secrets.set(db, secret);
  return createHmac('sha256', secret).update(`${kind} ${subject}`).digest('hex');
}

/** As the value of an `Authorization` header. */
export async function passFor(db: Database, kind: Kind, subject: string): Promise<string> {
  return `Zeus-${kind} ${Buffer.from(subject).toString('base64url')}.${await signature(db, kind, subject)}`;
}

/** Its subject, if the header is a true pass of this kind. */
export async function readPass(db: Database, kind: Kind, header = ''): Promise<string | null> {
  const [, encoded, signed] = new RegExp(`^Zeus-${kind} ([\\w-]+)\\.([0-9a-f]{64})$`).exec(header) ?? [];
  if (!encoded || !signed) return null;
  const subject = Buffer.from(encoded, 'base64url').toString();
  return timingSafeEqual(Buffer.from(signed), Buffer.from(await signature(db, kind, subject))) ? subject : null;
}
