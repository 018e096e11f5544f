import { readFile, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { orMissing } from '../problem.ts';
import type { CheckResult } from '../rules/run.ts';
import { gitPaths } from './git.ts';
import type { Install } from './node-stack.ts';
import { copiedInto } from './private-files.ts';
import { type CheckContext, PASSED, runCheck } from './run-check.ts';
import type { Worktree } from './worktree-list.ts';

/** What npm, pnpm and Yarn write in `node_modules` whenever they change it. Bun leaves only the folder's own time. */
const MANAGER_FILES = ['.package-lock.json', '.modules.yaml', '.yarn-integrity', '.'];

const noteOf = ({ admin }: Worktree) => join(admin, 'zeus-installed');

/** When a package manager last changed `node_modules`. An agent may have run one since Zeus did. */
async function changedAt([modules = '']: string[]): Promise<number | null> {
  for (const name of MANAGER_FILES) {
    const found = await stat(join(modules, name)).catch(orMissing);
    if (found) return found.mtimeMs;
  }
  return null;
}

/** Installs only when this worktree's last install was of something else, or is no longer as Zeus left it. */
export async function install(worktree: Worktree, wanted: Install, context: CheckContext): Promise<CheckResult> {
  const { command, fingerprint, modules, refresh } = wanted;
  const run = (line: string) =>
    runCheck(join(worktree.path, context.subfolder), { name: 'install', command: line }, context);
  const [installed, at, generates] = ((await readFile(noteOf(worktree), 'utf8').catch(orMissing)) ?? '').split(' ');
  if (installed === fingerprint && Number(at) === (await changedAt(modules))) {
    const refreshed = refresh && generates && (await run(refresh.command));
    return refreshed && !refreshed.ok ? refreshed : { name: 'install', command, ok: true, ...PASSED };
  }
  // From nothing: a package manager that finds its work done does not run the project's install scripts.
  for (const path of [noteOf(worktree), ...modules]) await rm(path, { recursive: true, force: true });
  const result = await run(command);
  if (!result.ok || !fingerprint) return result;
  const mustRepeat = refresh && (refresh.generates || (await hasGeneratedFiles(worktree)));
  await writeFile(noteOf(worktree), `${fingerprint} ${await changedAt(modules)}${mustRepeat ? ' generates' : ''}`);
  return result;
}

/** Ignored files outside `node_modules`, which the next checkout removes. */
async function hasGeneratedFiles(worktree: Worktree): Promise<boolean> {
  const listing = [
    'ls-files',
    '--others',
    '--ignored',
    '--exclude-standard',
    '-z',
    '--',
    ':(glob,exclude)**/node_modules/**',
  ];
  const copied = await copiedInto(worktree);
  return (await gitPaths(worktree.path, listing)).some((path) => !copied.has(path));
}
