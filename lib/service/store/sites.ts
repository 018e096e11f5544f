// A site is a data folder, and stands for its machine. A run belongs to the site that has its project's folder.
import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { orMissing } from '../../core/messages/problem.ts';
import { withFileLock } from '../../system/machine/file-lock.ts';
import type { Database } from './database.ts';

export const siteOf = (home: string) =>
  withFileLock(join(home, 'site.lock'), async () => {
    const file = join(home, 'site');
    const known = (await readFile(file, 'utf8').catch(orMissing))?.trim();
    const site = known || randomUUID();
    if (!known) await writeFileAtomic(file, site);
    return site;
  });

export const moveRuns = ({ prisma }: Database, ids: string[], site: string) =>
  prisma.run.updateMany({ where: { id: { in: ids } }, data: { site } });

/** The runs that were restored or stored without a site, where their folder is here. */
export async function homelessRuns(db: Database, site: string) {
  const where = db.embedded ? { OR: [{ site: null }, { site: { not: site } }] } : { site: null };
  const runs = await db.prisma.run.findMany({ where, select: { id: true, dir: true, closedAt: true } });
  return runs.filter(({ dir }) => db.embedded || existsSync(dir));
}

export const openRunsAt = async ({ prisma }: Database, site: string) =>
  (await prisma.run.findMany({ where: { site, closedAt: null }, select: { id: true } })).map(({ id }) => id);
