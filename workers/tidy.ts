// What would pile up in a Zeus that runs for weeks.

import { readdir, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { Engine } from '../lib/engine/engine.ts';
import { trimCache } from '../lib/git/cache/shelves.ts';
import { logger } from '../lib/machine/logger.ts';
import { orMissing } from '../lib/messages/problem.ts';
import { savedFleet } from '../lib/settings/fleet.ts';
import { forgetLonePulls } from '../lib/store/pulls.ts';
import { isNamedByARun, removeRunsClosedBefore } from '../lib/store/retention.ts';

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
