// The embedded database does not flush to disk, so a power cut can damage it.
import { mkdir, rename, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { writeBackup } from './backup.ts';
import { backupFolder, rollingBackups } from './backup-folder.ts';
import type { Database } from './database.ts';

const KEPT = 3;
const EVERY_MS = 60 * 60_000;

/** Returns what takes a backup if one is due: a run has changed since the last, and that is an hour old. */
export function rollingBackup(db: Database, home: string): () => Promise<void> {
  let hasChanged = false;
  db.changes.on('run', () => {
    hasChanged = true;
  });
  return async () => {
    if (!db.embedded || !hasChanged) return;
    const earlier = await rollingBackups(home);
    if (earlier[0] && Date.now() - (await stat(earlier[0])).mtimeMs < EVERY_MS) return;
    // A backup holds the one connection, for which no job should have to wait.
    if (await db.prisma.job.count({ where: { status: 'running' } })) return;
    hasChanged = false;
    const folder = backupFolder(home);
    await mkdir(folder, { recursive: true, mode: 0o700 });
    await writeBackup(db, join(folder, 'partial'));
    await rename(join(folder, 'partial'), join(folder, `${new Date().toISOString().replace(/[:.]/g, '-')}.backup`));
    for (const path of earlier.slice(KEPT - 1)) await rm(path);
  };
}
