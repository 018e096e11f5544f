import { readdir, readFile } from 'node:fs/promises';

/** A process can end while it is being read. */
export const procText = (path: string) => readFile(path, 'utf8').catch(() => '');

/** The processes that carry a tag, on Linux. See supervise.sh. */
export async function taggedWith(tag: number): Promise<number[]> {
  const pids = (await readdir('/proc')).filter((name) => /^\d+$/.test(name)).map(Number);
  const limits = await Promise.all(pids.map((pid) => procText(`/proc/${pid}/limits`)));
  const tagged = new RegExp(`^Max file locks +${tag} `, 'm');
  return pids.filter((_, index) => tagged.test(limits[index] ?? ''));
}

/** Asks them all to end, apart from one. */
export async function terminateTagged(tag: number, spared: number | undefined): Promise<void> {
  for (const pid of await taggedWith(tag)) {
    try {
      if (pid !== spared) process.kill(pid, 'SIGTERM');
    } catch {
      // It has just ended.
    }
  }
}
