import { existsSync } from 'node:fs';
import type { Database } from './database.ts';

interface Placed {
  id: string;
  dir: string;
  site: string | null;
}

interface Table<Row> {
  findMany(query: { where: object; orderBy: { dir: 'asc' } }): Promise<Row[]>;
  updateMany(change: { where: Pick<Placed, 'id' | 'site'>; data: { site: string } }): Promise<{ count: number }>;
}

/** The rows whose folder is this site's. One that was restored goes to the first site that has its folder. */
export async function ownRows<Row extends Placed>(
  { embedded }: Database,
  table: Table<Row>,
  site: string,
): Promise<Row[]> {
  const where = embedded ? {} : { OR: [{ site }, { site: null }] };
  const found = [];
  for (const row of await table.findMany({ where, orderBy: { dir: 'asc' } })) {
    const take = () => table.updateMany({ where: { id: row.id, site: row.site }, data: { site } });
    if (row.site === site || (existsSync(row.dir) && (await take()).count > 0)) found.push(row);
  }
  return found;
}
