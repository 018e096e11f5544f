import { readdirSync, readFileSync } from 'node:fs';
import { childEnv } from './child-env.ts';
import { launch } from './launcher.ts';

/** A process can end while it is being read. These files are in memory, and a thread's help costs more than the read. */
export function procText(path: string): string {
  try {
    return readFileSync(path, 'utf8');
  } catch {
    return '';
  }
}

/** The processes that carry a tag, on Linux. See supervise.sh. */
export function taggedWith(tag: number): number[] {
  const tagged = new RegExp(`^Max file locks +${tag} `, 'm');
  return readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name) && tagged.test(procText(`/proc/${name}/limits`)))
    .map(Number);
}

/** Asks them all to end, apart from one. */
export function terminateTagged(tag: number, spared: number | undefined): void {
  for (const pid of taggedWith(tag)) {
    try {
      if (pid !== spared) process.kill(pid, 'SIGTERM');
    } catch {
      // The process has just ended.
    }
  }
}

/** The processes in these groups, and in those that their descendants have left them for. It needs no /proc. */
export async function familyOf(known: Iterable<number>): Promise<{ group: number; command: string }[]> {
  const { stdout } = await launch({
    program: 'ps',
    args: ['-A', '-ww', '-o', 'pid=', '-o', 'ppid=', '-o', 'pgid=', '-o', 'args='],
    input: '',
    options: { cwd: '/', env: childEnv(), timeout: 10_000, maxBuffer: 1e8 },
  });
  const rows = [...stdout.matchAll(/^ *(\d+) +(\d+) +(\d+) (.*)/gm)].map(([, pid, parent, group, command = '']) => ({
    pid,
    parent,
    group: Number(group),
    command,
  }));
  const groupOf = new Map(rows.map(({ pid, group }) => [pid, group]));
  const groups = new Set(known);
  for (const own of groups) for (const { parent, group } of rows) if (groupOf.get(parent) === own) groups.add(group);
  return rows.filter(({ group }) => groups.has(group));
}

/** The process group that `leader` leads, and those of its descendants. */
export async function groupsUnder(leader: number): Promise<number[]> {
  return [...new Set([leader, ...(await familyOf([leader])).map(({ group }) => group)])];
}
