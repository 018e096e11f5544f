import { readFile, rm, writeFile } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { gitPaths } from '../git/git.ts';
import { copiedInto } from '../git/private-files.ts';
import { KEPT_FOLDERS, type Worktree } from '../git/worktree-list.ts';
import { removeInside } from '../machine/inside.ts';
import { orMissing } from '../messages/problem.ts';
import type { CheckResult } from '../rules/state/project.ts';
import { type CheckContext, PASSED, runCheck } from './run-check.ts';
import { digestOf, type Install } from './stacks/stack.ts';

/** Installs only when this worktree's last install was of something else, or is no longer as Zeus left it. */
export async function install(worktree: Worktree, wanted: Install, context: CheckContext): Promise<CheckResult> {
  const { command, fingerprint, modules, state, refresh } = wanted;
  const note = join(worktree.admin, `zeus-installed-${digestOf(command).slice(0, 16)}`);
  const run = (line: string) =>
    runCheck(join(worktree.path, context.subfolder), { name: 'install', command: line }, context);
  const [installed, at, generates] = ((await readFile(note, 'utf8').catch(orMissing)) ?? '').split(' ');
  if (installed === fingerprint && at === (await state())) {
    const refreshed = refresh && generates && (await run(refresh.command));
    return refreshed && !refreshed.ok ? refreshed : { name: 'install', command, ok: true, ...PASSED };
  }
  // From nothing: a package manager that finds its work done does not run the project's install scripts.
  await rm(note, { force: true });
  for (const path of modules) await removeInside(worktree.path, relative(worktree.path, path));
  const result = await run(command);
  if (!result.ok || !fingerprint) return result;
  const mustRepeat = refresh && (refresh.generates || (await hasGeneratedFiles(worktree)));
  await writeFile(note, `${fingerprint} ${await state()}${mustRepeat ? ' generates' : ''}`);
  return result;
}

/** Ignored files that the next checkout removes. */
async function hasGeneratedFiles(worktree: Worktree): Promise<boolean> {
  const listing = [
    'ls-files',
    '--others',
    '--ignored',
    '--exclude-standard',
    '-z',
    '--',
    ...KEPT_FOLDERS.map((name) => `:(glob,exclude)**/${name}/**`),
  ];
  const copied = await copiedInto(worktree);
  return (await gitPaths(worktree.path, listing)).some((path) => !copied.has(path));
}
