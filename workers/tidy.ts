// What would pile up in a Zeus that runs for weeks.

import { readdir, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { orMissing } from '../lib/core/messages/problem.ts';
import type { Engine } from '../lib/service/engine/engine.ts';
import { savedFleet } from '../lib/service/settings/fleet.ts';
import { forgetLonePulls } from '../lib/service/store/pulls.ts';
import { isNamedByARun, removeRunsClosedBefore } from '../lib/service/store/retention.ts';
import { trimCache } from '../lib/system/git/cache/shelves.ts';
import { logger } from '../lib/system/machine/logger.ts';

const DAY_MS = 86_400_000;

/** Retention forgets the records of runs. It never touches their folders, branches or unlanded work. */
export async function tidy({ db, home }: Engine): Promise<void> {
  await trimCache(home);
  await forgetLonePulls(db);
  const { retentionDays } = await savedFleet(db);
  if (!retentionDays) return;
  const before = new Date(db.clock.now() - retentionDays * DAY_MS);
  const runs = await removeRunsClosedBefore(db, before);
  if (runs > 0) logger.info({ runs }, 'Old runs forgotten');
  const uploads = join(home, 'uploads');
  for (const name of (await readdir(uploads).catch(orMissing)) ?? []) {
    const folder = join(uploads, name);
    if ((await stat(folder)).mtime < before && !(await isNamedByARun(db, name)))
      await rm(folder, { recursive: true, force: true });
  }
}
