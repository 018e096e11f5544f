import { existsSync } from 'node:fs';
import { z } from 'zod';
import { type RepositorySettings, repositorySettingsSchema, USUAL_SETTINGS } from '../api/pulls.ts';
import { messageSchema } from '../messages/schema.ts';
import type { Database } from './database.ts';
import { toJson } from './json.ts';

const trackedSchema = z.object({
  /** The labelling that has been acted on, and the state of the issue in which that was the latest. */
  event: z.string(),
  updatedAt: z.string(),
  /** Null where whoever gave the label may not start a run. */
  run: z.string().nullable(),
  /** What Zeus's comment says. */
  said: z.string().optional(),
  /** The label has been taken off since, or the issue closed. */
  isDropped: z.boolean().optional(),
});
export type Tracked = z.infer<typeof trackedSchema>;

const trackingSchema = z.object({ issues: z.record(z.string(), trackedSchema), problem: messageSchema.nullable() });
export type Tracking = z.infer<typeof trackingSchema>;

export interface Repository {
  id: string;
  dir: string;
  settings: RepositorySettings;
  tracking: Tracking;
}

/** Those of this site. One that was restored goes to the first site that has its folder. */
export async function savedRepositories({ prisma, embedded }: Database, site: string): Promise<Repository[]> {
  const where = embedded ? {} : { OR: [{ site }, { site: null }] };
  const found = [];
  for (const { id, dir, ...row } of await prisma.repository.findMany({ where, orderBy: { dir: 'asc' } })) {
    const take = () => prisma.repository.updateMany({ where: { id, site: row.site }, data: { site } });
    if (row.site !== site && !(existsSync(dir) && (await take()).count > 0)) continue;
    found.push({
      id,
      dir,
      settings: repositorySettingsSchema.parse(row.settings),
      tracking: trackingSchema.parse(row.tracking),
    });
  }
  return found;
}

export const settingsFor = async (db: Database, site: string, dir: string) =>
  (await savedRepositories(db, site)).find((one) => one.dir === dir)?.settings ?? USUAL_SETTINGS;

export async function saveRepository({ prisma }: Database, site: string, dir: string, given: RepositorySettings) {
  const settings = toJson(given);
  const { count } = await prisma.repository.updateMany({ where: { site, dir }, data: { settings } });
  if (count === 0)
    await prisma.repository.create({ data: { site, dir, settings, tracking: { issues: {}, problem: null } } });
}

export const saveTracking = ({ prisma }: Database, { id, tracking }: Repository) =>
  prisma.repository.updateMany({ where: { id }, data: { tracking: toJson(tracking) } });

export const moveRepository = ({ prisma }: Database, site: string, from: string, dir: string) =>
  prisma.repository.updateMany({ where: { site, dir: from }, data: { dir } });
