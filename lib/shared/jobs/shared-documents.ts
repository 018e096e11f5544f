// Agents are shown some documents as they stand in the user's folder, committed or not. Other machines get a copy.

import { fromTop } from '../../system/git/project.ts';
import { readPlanText } from '../folders/documents.ts';
import type { JobContext } from './context.ts';
import { conventionsOf } from './conventions.ts';

export const SHARED_DOCUMENTS = 'documents.json';

export async function shareDocuments(context: JobContext, names: string[]): Promise<void> {
  const { isShared, artifacts, pool } = context;
  if (!isShared) return;
  const documents: Record<string, string> = {};
  for (const name of [...(await conventionsOf(context)), ...names]) {
    const text = await readPlanText(pool.repo, fromTop(pool, name)).catch(() => null);
    if (text) documents[name] = text;
  }
  await artifacts.save(SHARED_DOCUMENTS, 'application/json', Buffer.from(JSON.stringify(documents)));
}
