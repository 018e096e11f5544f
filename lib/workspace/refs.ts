import type { Run } from '../rules/run.ts';
import type { Task } from '../rules/task.ts';
import { git } from './git.ts';
import { projectOf } from './project.ts';

type Identity = Pick<Run, 'startedAt'>;

/** A run's start, as a name for files and refs. It identifies the run in git whichever database knows of it. */
export const stampOf = ({ startedAt }: Identity) => new Date(startedAt).toISOString().replace(/[:.]/g, '-');

export const workRefsOf = (run: Identity) => `refs/zeus/${stampOf(run)}`;

/** Where a task's unlanded work is kept. */
export function workRef(run: Identity, key: string): string {
  const name = key.replace(/[^\p{L}\p{N}_@-]/gu, (character) => `%${character.codePointAt(0)?.toString(16)}`);
  return `${workRefsOf(run)}/${name}`;
}

/** A landing's trailers are the record in git that the task is done. */
export function landingMessage(run: Identity, task: Pick<Task, 'key' | 'title' | 'attempts'>): string {
  return `${task.title}\n\nZeus-Run: ${stampOf(run)}\nZeus-Task: ${task.key}\nZeus-Attempts: ${task.attempts}\n`;
}

/** Each task's latest landing. */
export async function landedTasks(
  run: Pick<Run, 'dir' | 'subfolder' | 'branch' | 'startedAt'>,
): Promise<Run['landedBefore']> {
  const trailer = (key: string) => `%(trailers:key=${key},valueonly,separator=)`;
  const log = await git(projectOf(run).repo, [
    'log',
    '--first-parent',
    '--fixed-strings',
    `--grep=Zeus-Run: ${stampOf(run)}`,
    `--format=%H%x00${trailer('Zeus-Task')}%x00${trailer('Zeus-Attempts')}`,
    `refs/heads/${run.branch}`,
    '--',
  ]);
  const rows = log.split('\n').filter(Boolean).reverse();
  return Object.fromEntries(
    rows
      .map((row) => row.split('\0'))
      .map(([commit = '', key, attempts]) => [key, { commit, attempts: Number(attempts) }]),
  );
}

/** The commit of the user's files that a branch starts with where they had committed none. */
export const FIRST_COMMIT = { key: '@files', title: "Add the project's files", attempts: 1 };
