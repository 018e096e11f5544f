import { readFile } from 'node:fs/promises';
import { relative } from 'node:path';
import type { PromptParts } from '../../agents/prompts/prompt.ts';
import { inside } from '../../system/machine/inside.ts';
import { findFile } from '../folders/documents.ts';
import type { JobContext } from './context.ts';

export const WHOLE_LENGTH = 12_000;

/** What the project tells agents, at the top of its repository and in its own folder. */
export async function conventionsOf({ run, pool }: JobContext): Promise<string[]> {
  const folders = [...new Set([relative(run.dir, pool.repo) || '.', '.'])];
  const found = folders.flatMap((folder) => ['CLAUDE.md', 'AGENTS.md'].map((name) => findFile(run.dir, folder, name)));
  return (await Promise.all(found)).filter((path) => path !== null);
}

/** As they stand on disk, each text once. One that can't be read is not worth failing a task for. */
export async function wholeDocuments({ pool }: JobContext, names: string[]) {
  const documents: NonNullable<PromptParts['documents']> = [];
  for (const name of names) {
    const text = (
      await inside(pool.repo, pool.subfolder, name)
        .then((path) => readFile(path, 'utf8'))
        .catch(() => '')
    )
      .slice(0, WHOLE_LENGTH)
      .trim();
    if (text && !documents.some((other) => other.text === text)) documents.push({ name, text });
  }
  return documents;
}
