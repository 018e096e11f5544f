import { mkdir, writeFile } from 'node:fs/promises';
import { SECTIONS } from '../../../lib/documents/paths.ts';
import { renderSection } from '../../../lib/documents/section.ts';
import { inside } from '../../../lib/inside.ts';
import { currentRound, phaseLabel } from '../../../lib/rules/milestone.ts';
import { milestoneOf } from '../../../lib/rules/run.ts';
import { tipOf } from '../../../lib/workspace/git.ts';
import { commitToBranch } from '../../../lib/workspace/merge.ts';
import { fromTop } from '../../../lib/workspace/project.ts';
import { withWorktree } from '../../../lib/workspace/worktrees.ts';
import type { JobContext } from '../../job-context.ts';

/** Commits a section for each task of the round, in which its agent ticks the steps. */
export async function writeSections({ run, pool, custody }: JobContext): Promise<null> {
  const { phase, items } = currentRound(milestoneOf(run));
  const open = items.filter(({ key }) => !Object.hasOwn(run.landedBefore, key));
  if (open.length === 0) return null;
  await withWorktree(pool, 'clean', await tipOf(pool.repo, run.branch), async (worktree) => {
    const folder = await inside(worktree.path, fromTop(pool, SECTIONS));
    await mkdir(folder, { recursive: true });
    for (const item of open) await writeFile(await inside(folder, `${item.key}.md`), renderSection(item, item.text));
    await commitToBranch(worktree.path, custody, [fromTop(pool, SECTIONS)], `List the tasks of ${phaseLabel(phase)}`);
  });
  return null;
}
