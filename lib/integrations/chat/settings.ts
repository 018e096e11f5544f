import { z } from 'zod';
import type { Engine } from '../../service/engine/engine.ts';
import { readSetting, writeSetting } from '../../service/store/settings.ts';
import { type ChatSettings, chatSettingsSchema } from '../../shared/api/chat.ts';
import { findProject } from '../../system/git/checkout.ts';

const storedSchema = z.object({ site: z.string(), settings: chatSettingsSchema });

/** The server on which they were saved has their folders, and is the one that connects. A lone server always does. */
export async function savedChat({ db, site }: Engine): Promise<{ settings: ChatSettings; isOwn: boolean }> {
  const stored = storedSchema.nullish().parse(await readSetting(db.prisma, 'chat'));
  return { settings: stored?.settings ?? chatSettingsSchema.parse({}), isOwn: db.embedded || stored?.site === site };
}

export async function saveChat({ db, site }: Engine, given: ChatSettings): Promise<void> {
  const dirs = await Promise.all(given.dirs.map(async (dir) => (await findProject(dir)).dir));
  await writeSetting(db, 'chat', {
    site,
    settings: { ...given, users: [...new Set(given.users)], dirs: [...new Set(dirs)] },
  });
}
