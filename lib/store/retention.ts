import type { Database } from './database.ts';

/** One at a time, with its events and artifacts, so that no other work waits long for the database. */
export async function removeRunsClosedBefore({ prisma }: Database, before: Date): Promise<number> {
  const runs = await prisma.run.findMany({ where: { closedAt: { lt: before } }, select: { id: true }, take: 500 });
  for (const { id } of runs) await prisma.run.deleteMany({ where: { id } });
  return runs.length;
}

export const isBaselineOfARun = async ({ prisma }: Database, folder: string) =>
  (await prisma.run.count({
    where: { state: { path: ['design', 'baseline', 'source'], string_starts_with: folder } },
  })) > 0;

/** The embedded database has no autovacuum, and every change of a run leaves a dead copy of its state. */
export const vacuum = ({ pool }: Database) => pool.query('VACUUM');
