// The names under which lessons and agents' records are kept.

import type { Database } from './database.ts';

export async function repositoriesEndingIn({ pool }: Database, end: string): Promise<string[]> {
  const { rows } = await pool.query(
    `SELECT repository FROM zeus_lessons WHERE right(repository, length($1)) = $1
     UNION SELECT repository FROM zeus_attempts WHERE right(repository, length($1)) = $1`,
    [end],
  );
  return rows.map(({ repository }) => repository);
}

export const renameRepository = ({ prisma }: Database, from: string, to: string) =>
  prisma.$transaction([
    prisma.$executeRaw`DELETE FROM zeus_lessons WHERE repository = ${from}
      AND gist IN (SELECT gist FROM zeus_lessons WHERE repository = ${to})`,
    prisma.lesson.updateMany({ where: { repository: from }, data: { repository: to } }),
    prisma.attempt.updateMany({ where: { repository: from }, data: { repository: to } }),
  ]);
