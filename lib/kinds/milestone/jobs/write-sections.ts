import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { JobContext } from '../../../jobs/context.ts';
import { inside } from '../../../machine/inside.ts';
import { logger } from '../../../machine/logger.ts';
import { renderSection } from '../../../plans/section.ts';
import { SECTIONS } from '../../../rules/paths.ts';
import { currentRound, milestoneOf } from '../state.ts';

export const sectionArtifact = (key: string) => `section-${key}.md`;

/** Beside the run's other files, in a folder that hides itself from git. One that git tracks is left alone. */
async function showInProject(dir: string, sections: { key: string; text: string }[]): Promise<void> {
  const folder = await inside(dir, SECTIONS);
  if (existsSync(folder) && !existsSync(join(folder, '.gitignore'))) return;
  if (!existsSync(folder)) await mkdir(folder).then(() => writeFile(join(folder, '.gitignore'), '*\n'));
  for (const { key, text } of sections) await writeFile(await inside(folder, `${key}.md`), text);
}

/** Keeps a section for each task of the round. Its agent finds it in its worktree, and the branch never has it. */
export async function writeSections({ run, artifacts }: JobContext): Promise<null> {
  const sections = currentRound(milestoneOf(run)).items.map((item) => ({
    key: item.key,
    text: renderSection(item, item.text),
  }));
  for (const { key, text } of sections) await artifacts.save(sectionArtifact(key), 'text/markdown', Buffer.from(text));
  await showInProject(run.dir, sections).catch((error) => logger.warn(error));
  return null;
}
