import { mkdir, writeFile } from 'node:fs/promises';
import { tipOf } from '../../../git/git.ts';
import { commitToBranch } from '../../../git/merge.ts';
import { fromTop } from '../../../git/project.ts';
import { withWorktree } from '../../../git/worktrees.ts';
import type { JobContext } from '../../../jobs/context.ts';
import { inside } from '../../../machine/inside.ts';
import { english } from '../../../messages/index.ts';
import { renderSection } from '../../../plans/section.ts';
import { SECTIONS } from '../../../rules/paths.ts';
import { currentRound, milestoneOf, phaseLabel } from '../state.ts';

/** Commits a section for each task of the round, in which its agent ticks the steps. */
export async function writeSections({ run, pool, custody }: JobContext): Promise<null> {
  const { phase, items } = currentRound(milestoneOf(run));
  const open = items.filter(({ key }) => !Object.hasOwn(run.landedBefore, key));
  if (open.length === 0) return null;
  await withWorktree(pool, 'clean', await tipOf(pool.repo, run.branch), async (worktree) => {
    const folder = await inside(worktree.path, fromTop(pool, SECTIONS));
    await mkdir(folder, { recursive: true });
    for (const item of open) await writeFile(await inside(folder, `${item.key}.md`), renderSection(item, item.text));
    await commitToBranch(
      worktree.path,
      custody,
      [fromTop(pool, SECTIONS)],
      `List the tasks of ${english(phaseLabel(phase))}`,
    );
  });
  return null;
}
