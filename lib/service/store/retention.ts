import type { Database } from './database.ts';

/** One at a time, so that no other work waits long for the database. Those of an open pull request stay. */
export async function removeRunsClosedBefore({ prisma }: Database, before: Date): Promise<number> {
  const open = await prisma.pull.findMany({ where: { status: 'open' }, select: { line: true } });
  const where = { closedAt: { lt: before }, line: { notIn: open.map(({ line }) => line) } };
  const runs = await prisma.run.findMany({ where, select: { id: true }, take: 500 });
  for (const { id } of runs) await prisma.run.deleteMany({ where: { id } });
  return runs.length;
}

/** Whether the state of any run has this text, such as the name of an upload's folder. */
export async function isNamedByARun({ prisma }: Database, name: string): Promise<boolean> {
  const rows = await prisma.$queryRaw<
    unknown[]
  >`SELECT 1 FROM zeus_runs WHERE strpos(state::text, ${name}) > 0 LIMIT 1`;
  return rows.length > 0;
}

/** The embedded database has no autovacuum, and every change of a run leaves a dead copy of its state. */
export const vacuum = ({ pool }: Database) => pool.query('VACUUM');
