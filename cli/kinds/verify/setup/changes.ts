// All edits are worked out before the first is written, so a file that can't take its edit leaves the rest alone.

import { isUtf8 } from 'node:buffer';
import { chmod, lstat, mkdir, readFile, rename, rm, rmdir } from 'node:fs/promises';
import { dirname, relative } from 'node:path';
import { createTwoFilesPatch } from 'diff';
import writeFileAtomic from 'write-file-atomic';
import type { Message } from '../../../../lib/core/messages/message.ts';
import { lines } from '../../../../lib/core/messages/message.ts';
import { orMissing } from '../../../../lib/core/messages/problem.ts';
import { cliSays } from '../../../messages/index.ts';
import type { Edit } from './edits.ts';
import { unreadable } from './edits.ts';

export interface FileChange {
  edit: Edit;
  before: string | null;
  after: string | null;
  /** The file that is there is first set aside. */
  setsAside: boolean;
}

const BYTE_ORDER_MARK = /^\uFEFF/;

const isThere = async (path: string) => Boolean(await lstat(path).catch(orMissing));

export async function changeOf(edit: Edit, isUndone: boolean): Promise<FileChange> {
  const setsAside = !isUndone && edit.setAside !== undefined && !(await isThere(edit.setAside));
  const bytes = setsAside ? null : await readFile(edit.path).catch(orMissing);
  // Writing it back would spoil the user's own text.
  if (bytes && !isUtf8(bytes)) throw unreadable(edit.path, 'UTF-8', '');
  const before = bytes?.toString() ?? null;
  const text = before?.replace(BYTE_ORDER_MARK, '') ?? null;
  if (text !== null) edit.validate?.(text);
  const edited = isUndone ? text && edit.remove(text) : edit.add(text);
  if (edited !== null) edit.validate?.(edited);
  return { edit, before, setsAside, after: edited && (BYTE_ORDER_MARK.exec(before ?? '')?.[0] ?? '') + edited };
}

export function describeChange({ edit, before, after, setsAside }: FileChange, repo: string): Message {
  const path = relative(repo, edit.path);
  const [from, to] = [before === null ? '/dev/null' : path, after === null ? '/dev/null' : path];
  const patch = createTwoFilesPatch(from, to, before ?? '', after ?? '').replace(/^(Index: .*\n)?=+\n/, '');
  return lines(setsAside && cliSays.setup.renames({ path, name: relative(repo, edit.setAside ?? '') }), patch);
}

async function removeEmptyFolders(folder: string): Promise<void> {
  const isRemoved = await rmdir(folder).then(
    () => true,
    () => false,
  );
  if (isRemoved) await removeEmptyFolders(dirname(folder));
}

export async function writeChange({ edit: { path, setAside, isProgram }, before, after, setsAside }: FileChange) {
  if (setAside && setsAside) await rename(path, setAside);
  if (after !== null) {
    await mkdir(dirname(path), { recursive: true });
    await writeFileAtomic(path, after);
    if (isProgram && before === null) await chmod(path, 0o755);
  } else if (setAside && (await isThere(setAside))) await rename(setAside, path);
  else await rm(path).then(() => removeEmptyFolders(dirname(path)));
}
