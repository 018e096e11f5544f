import type { JobContext } from '../../../jobs/context.ts';
import { renderSection } from '../../../plans/section.ts';
import { currentRound, milestoneOf } from '../state.ts';

export const sectionArtifact = (key: string) => `section-${key}.md`;

/** Keeps a section for each task of the round. Its agent finds it in its worktree, and the branch never has it. */
export async function writeSections({ run, artifacts }: JobContext): Promise<null> {
  for (const item of currentRound(milestoneOf(run)).items)
    await artifacts.save(sectionArtifact(item.key), 'text/markdown', Buffer.from(renderSection(item, item.text)));
  return null;
}
