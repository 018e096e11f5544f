// Agents are shown some documents as they stand in the user's folder, committed or not. Other machines get a copy.

import { fromTop } from '../git/project.ts';
import { findDocuments, readPlanText } from '../kinds/milestone/plan/documents.ts';
import type { Run } from '../rules/run.ts';
import { findArtifact, saveArtifact } from '../store/artifacts.ts';
import type { Database } from '../store/database.ts';
import { conventionsOf } from './conventions.ts';
import type { JobContext } from './job-context.ts';

const ARTIFACT = 'documents.json';

export async function shareDocuments(context: JobContext): Promise<void> {
  const { engine, run, pool } = context;
  if (engine.db.embedded || run.kind === 'build') return;
  const planned = run.milestone ? Object.values(await findDocuments(run.dir, run.milestone.file)) : [];
  const documents: Record<string, string> = {};
  for (const name of [...(await conventionsOf(context)), ...planned, ...(run.design?.rules ?? [])]) {
    const text = name && (await readPlanText(pool.repo, fromTop(pool, name)).catch(() => null));
    if (name && text) documents[name] = text;
  }
  await saveArtifact(engine.db, run.id, ARTIFACT, 'application/json', Buffer.from(JSON.stringify(documents)));
}

export async function sharedDocuments(db: Database, run: Run): Promise<Record<string, string>> {
  const artifact = run.kind === 'build' ? null : await findArtifact(db, run.id, ARTIFACT);
  return artifact ? JSON.parse(Buffer.from(artifact.bytes).toString()) : {};
}
