import { readFile, rm, writeFile } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { gitPaths } from '../git/git.ts';
import { KEPT_FOLDERS, type Worktree } from '../git/worktree-list.ts';
import { removeInside } from '../machine/inside.ts';
import { orMissing } from '../messages/problem.ts';

import { type CheckContext, type Outcome, outcomeOf, runCheck } from './run-check.ts';
import { digestOf, type Install } from './stacks/stack.ts';

/** Installs only when this worktree's last install was of something else, or is no longer as Zeus left it. */
export async function install(worktree: Worktree, wanted: Install, context: CheckContext): Promise<Outcome> {
  const { command, fingerprint, modules, state, refresh } = wanted;
  const note = join(worktree.admin, `zeus-installed-${digestOf(command).slice(0, 16)}`);
  const run = (line: string) =>
    runCheck(join(worktree.path, context.subfolder), { name: 'install', command: line, provesLittle: true }, context);
  const [installed, at, generates] = ((await readFile(note, 'utf8').catch(orMissing)) ?? '').split(' ');
  if (installed === fingerprint && at === (await state())) {
    const refreshed = generates && (await run(refresh?.command ?? command));
    return refreshed && !refreshed.ok ? refreshed : outcomeOf('install', command);
  }
  // From nothing: a package manager that finds its work done does not run the project's install scripts.
  await rm(note, { force: true });
  for (const path of modules) await removeInside(worktree.path, relative(worktree.path, path));
  const before = new Set(await untrackedFiles(worktree));
  const result = await run(command);
  if (!result.ok || !fingerprint) return result;
  const mustRepeat = refresh?.generates || (await untrackedFiles(worktree)).some((path) => !before.has(path));
  await writeFile(note, `${fingerprint} ${await state()}${mustRepeat ? ' generates' : ''}`);
  return result;
}

/** The files that git does not track, and that the next checkout removes. */
function untrackedFiles({ path }: Worktree): Promise<string[]> {
  const left = [...KEPT_FOLDERS, '__pycache__'].map((name) => `--exclude=${name}`);
  return gitPaths(path, ['ls-files', '--others', '-z', ...left]);
}
