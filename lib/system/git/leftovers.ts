import type { Run } from '../../core/rules/state/run.ts';
import { clearAbandonedLocks } from './abandoned-locks.ts';
import { clearEarlierBoot } from './after-boot.ts';
import { clearHalfAdded } from './half-added.ts';
import { isRepository } from './project.ts';

/** Removes what an interrupted git has left in a project's repository or in a mirror, and would fail on for ever. */
export async function clearLeftovers(repo: string, run: Pick<Run, 'branch' | 'startedAt'>): Promise<void> {
  if (!isRepository(repo)) return;
  await clearEarlierBoot(repo);
  await clearHalfAdded(repo);
  await clearAbandonedLocks(repo, run);
}
