// What a user takes away from a run.

import { createReadStream } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { say } from '../../core/messages/index.ts';
import { Problem } from '../../core/messages/problem.ts';
import type { Run } from '../../core/rules/state/run.ts';
import { kindOf, reportOf } from '../../kinds/index.ts';
import { renderPage } from '../../shared/reports/page.ts';
import { findCommit, git } from '../../system/git/git.ts';
import { projectOf } from '../../system/git/project.ts';
import { folderMissing, isFolderMissing } from '../engine/missing-folder.ts';
import { findArtifact } from '../store/artifacts.ts';
import type { Database } from '../store/database.ts';

export async function reportPage(db: Database, run: Run, language = run.settings.language): Promise<string> {
  const names = kindOf(run).views.pictures?.(run) ?? [];
  const pictures = new Map<string, string>();
  for (const name of names) {
    const artifact = await findArtifact(db, run.id, name);
    if (artifact) pictures.set(name, `data:image/png;base64,${Buffer.from(artifact.bytes).toString('base64')}`);
  }
  const source = reportOf(run, { language, pictureOf: (name) => pictures.get(name) });
  return renderPage(`Zeus: ${run.name}`, source, language);
}

/** The project's files as the run's branch has them, in a folder of this name. */
export async function projectZip(run: Run, name: string): Promise<ReadableStream> {
  if (isFolderMissing(run)) throw folderMissing(run);
  const { repo, subfolder } = projectOf(run);
  const tip = await findCommit(repo, `refs/heads/${run.branch}`);
  if (!tip) throw new Problem(409, 'no_branch', say.project.nothingToPack({ dir: run.dir, branch: run.branch }));
  const folder = await mkdtemp(join(tmpdir(), 'zeus-zip-'));
  const remove = () => rm(folder, { recursive: true, force: true });
  const path = join(folder, 'project.zip');
  await git(repo, ['archive', '--format=zip', `--prefix=${name}/`, `--output=${path}`, `${tip}:${subfolder}`]).catch(
    async (error) => {
      await remove();
      throw error;
    },
  );
  // An open file outlives its name, so nothing is left however the download ends.
  return Readable.toWeb(createReadStream(path).once('open', remove)) as ReadableStream;
}
