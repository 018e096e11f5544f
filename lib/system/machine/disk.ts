import { statfs } from 'node:fs/promises';
import { hostname } from 'node:os';
import { say } from '../../core/messages/index.ts';
import { Halt } from '../../core/messages/problem.ts';

/** With less, git and package managers fail in ways that don't name the cause. */
const LEAST_FREE_BYTES = 4 * 1024 * 1024;

export async function hasRoom(folder: string): Promise<boolean> {
  const { bavail, bsize, blocks } = await statfs(folder);
  return blocks === 0 || bavail * bsize >= LEAST_FREE_BYTES;
}

export async function requireRoom(folder: string): Promise<void> {
  if (!(await hasRoom(folder))) throw new Halt(say.project.noSpace({ folder, host: hostname() }));
}
