// Where workflows lie. Of several with one name, the nearest to the project is meant.

import { readdir, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { WORKFLOWS } from '../../../core/rules/paths.ts';
import type { Project } from '../../../system/git/project.ts';
import { PACKAGE_ROOT } from '../../../system/machine/installation.ts';
import type { Kind } from '../../kind.ts';
import { workflowSays } from '../messages/index.ts';
import { MAX_BYTES } from './limits.ts';
import { type Reading, readDefinition } from './read.ts';

export const SOURCES = ['repository', 'user', 'shipped'] as const;
const EXTENSION = /\.ya?ml$/i;

export interface WorkflowFile {
  name: string;
  path: string;
  source: (typeof SOURCES)[number];
}

/** A Mac's file system minds neither letter case nor how Hangul is composed. */
export const foldedName = (name: string) => name.replace(EXTENSION, '').normalize('NFC').toLowerCase();

export async function findFiles(home: string, { repo, subfolder }: Project): Promise<WorkflowFile[]> {
  const folders: [string, WorkflowFile['source']][] = [
    [join(repo, subfolder, WORKFLOWS), 'repository'],
    [join(repo, WORKFLOWS), 'repository'],
    [join(home, 'workflows'), 'user'],
    [join(PACKAGE_ROOT, 'lib/kinds/workflow/shipped'), 'shipped'],
  ];
  const found = new Map<string, WorkflowFile>();
  for (const [folder, source] of folders) {
    const files = (await readdir(folder).catch(() => [])).filter(
      (file) => EXTENSION.test(file) && !file.startsWith('.'),
    );
    for (const file of files.sort()) {
      const name = file.replace(EXTENSION, '').normalize('NFC');
      if (!found.has(foldedName(file))) found.set(foldedName(file), { name, source, path: join(folder, file) });
    }
  }
  return [...found.values()];
}

export async function readWorkflow({ path }: WorkflowFile, kinds: Kind[]): Promise<Reading & { text: string }> {
  const facts = await stat(path).catch(() => null);
  const isUsable = facts?.isFile() && facts.size <= MAX_BYTES;
  const text = isUsable ? new TextDecoder().decode(await readFile(path)) : '';
  const reading = { ...readDefinition(text, kinds), text };
  const refusal = !isUsable
    ? workflowSays.tooLarge({ most: MAX_BYTES })
    : /[\0\ufffd]/.test(text) && workflowSays.notUtf8;
  return refusal ? { ...reading, definition: null, mistakes: [{ line: 1, column: 1, text: refusal }] } : reading;
}
