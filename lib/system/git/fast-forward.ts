import { lstat } from 'node:fs/promises';
import { join } from 'node:path';
import { say } from '../../core/messages/index.ts';
import type { Message } from '../../core/messages/message.ts';
import { Halt, isFatal } from '../../core/messages/problem.ts';
import { hasRoom } from '../machine/disk.ts';
import { removeInside } from '../machine/inside.ts';
import { changedPaths, gitPaths, gitSays, LITERAL, tryGit } from './git.ts';

const editedIn = (repo: string) => gitPaths(repo, ['diff', '--name-only', '--no-renames', '-z', 'HEAD']);

/** Notes which files a fast-forward may write without harm. Returns what puts those back. */
async function undoOf(repo: string, target: string): Promise<() => Promise<void>> {
  const [paths, edited] = [await changedPaths(repo, 'HEAD', target), new Set(await editedIn(repo))];
  const found = await Promise.all(paths.map((path) => lstat(join(repo, path)).catch(() => null)));
  const absent = paths.filter((path, index) => !found[index] && !edited.has(path));
  const clean = new Set(paths.filter((path) => !edited.has(path)));
  return async () => {
    // First, since this makes room.
    for (const path of absent) await removeInside(repo, path);
    const input = (await editedIn(repo)).filter((path) => clean.has(path)).join('\0');
    const restoreArgs = [
      'restore',
      '--source=HEAD',
      '--staged',
      '--worktree',
      '--pathspec-from-file=-',
      '--pathspec-file-nul',
    ];
    if (input) await tryGit(repo, restoreArgs, { ...LITERAL, input });
  };
}

/**
 * Moves a user's checkout to a later commit, or returns why not. Git refuses it whole if it would touch uncommitted
 * work, but stops halfway when it can't write, and that is undone here. A full disk is thrown.
 */
export async function fastForward(repo: string, target: string): Promise<Message | null> {
  const undo = await undoOf(repo, target);
  const { ok, error } = await tryGit(repo, [
    ...['merge', '--ff-only', '--no-autostash', '--no-overwrite-ignore', '--no-verify-signatures', '--no-squash'],
    target,
  ]);
  if (ok) return null;
  const isFull = isFatal(error) || /(unable to|couldn't|cannot) write/i.test(error) || !(await hasRoom(repo));
  await undo();
  if (isFull) throw new Halt(say.git.noSpace({ repo, cause: gitSays(error) }));
  const inTheWay = /would be overwritten/.test(error) && error.match(/(?<=^\t).+/gm);
  return inTheWay ? say.git.wouldOverwrite({ files: inTheWay.slice(0, 20).join(', ') }) : gitSays(error);
}
