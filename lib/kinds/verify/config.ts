// Work under test has no say in how it is checked, or in which of the user's private files it is given.

import type { Message } from '../../core/messages/message.ts';
import { CONFIG_FILE } from '../../core/rules/paths.ts';
import type { ProjectConfig } from '../../core/rules/state/project.ts';
import { readConfigAt, readConfigFile, withIncluded } from '../../project/checks/project-config.ts';
import type { Located } from '../../shared/folders/existing-project.ts';
import { changedPaths, precedes } from '../../system/git/git.ts';
import { uncommittedPaths } from '../../system/git/on-disk.ts';
import { INCLUDE_FILE } from '../../system/git/private-files.ts';
import { fromTop } from '../../system/git/project.ts';
import { forkBetween } from './base.ts';
import { verifySays } from './messages/index.ts';
import type { Subject } from './state.ts';

/** Whether the file on disk is only what the work has committed, because the user has that checked out. */
async function isFromTheWork({ repo }: Located, { base, commit }: Subject, path: string): Promise<boolean> {
  const fork = await forkBetween(repo, 'HEAD', commit);
  const isChanged =
    fork !== null && (await precedes(repo, base, fork)) && (await changedPaths(repo, base, fork)).includes(path);
  return isChanged && !(await uncommittedPaths(repo)).includes(path);
}

export async function configFor(
  project: Located,
  subject: Subject,
): Promise<{ config: ProjectConfig; notes: Message[] }> {
  const [ownConfig, ownList] = await Promise.all(
    [fromTop(project, CONFIG_FILE), INCLUDE_FILE].map((path) => isFromTheWork(project, subject, path)),
  );
  const config = ownConfig ? await readConfigAt(project, subject.base) : await readConfigFile(project.dir);
  return {
    config: ownList ? config : await withIncluded(project.dir, config),
    notes: ownConfig ? [verifySays.baseConfig({ file: CONFIG_FILE })] : [],
  };
}
