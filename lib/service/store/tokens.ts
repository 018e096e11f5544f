import { createHash, createHmac, randomBytes } from 'node:crypto';
import { say } from '../../core/messages/index.ts';
import { Problem } from '../../core/messages/problem.ts';
import { OWNER } from '../../shared/api/caller.ts';
import type { Database } from './database.ts';

export const digestOf = (secret: string) => createHash('sha256').update(secret).digest('hex');

/** Browsers send a host's cookies to all of its ports, so the cookie is not the token. */
export const cookieOf = (token: string) => createHmac('sha256', token).update('cookie').digest('base64url');

export async function createToken({ prisma }: Database, name: string): Promise<string> {
  const token = `zeus_${randomBytes(24).toString('base64url')}`;
  const data = { name, digest: digestOf(token), cookie: digestOf(cookieOf(token)) };
  if (name === OWNER || (await prisma.token.createMany({ data, skipDuplicates: true })).count === 0)
    throw new Problem(409, 'name_taken', say.server.nameTaken({ name }));
  return token;
}

export const listTokens = ({ prisma }: Database) =>
  prisma.token.findMany({ orderBy: { createdAt: 'asc' }, select: { name: true, createdAt: true, revokedAt: true } });

export async function revokeToken({ prisma }: Database, name: string): Promise<void> {
  await prisma.token.updateMany({ where: { name, revokedAt: null }, data: { revokedAt: new Date() } });
  if ((await prisma.token.count({ where: { name } })) === 0)
    throw new Problem(404, 'no_such_token', say.server.noToken({ name }));
}

/** The name of the token that is in force with this digest. */
export const nameOf = async ({ prisma }: Database, where: { digest: string } | { cookie: string }) =>
  (await prisma.token.findFirst({ where: { ...where, revokedAt: null }, select: { name: true } }))?.name ?? null;
