// Tests often run more than once in a worktree: to rule out flakiness, on other versions of the code, or as they were
// before. Data that one run has left could make the next one fail or pass, so it is taken away.

import { gitPaths } from '../../system/git/git.ts';
import { restoreFromIndex } from '../../system/git/restore-files.ts';
import { isLitter } from '../../system/git/stage-work.ts';
import { isAgents, type Worktree, worktreeAt } from '../../system/git/worktree-list.ts';
import { removeInside } from '../../system/machine/inside.ts';

/** What a test command builds or fetches on its way, beyond the usual litter. To remove it would only cost time. */
const IS_BUILT =
  /(^|\/)(out|bin|obj|_build|cmake-build-[^/]*|CMakeFiles|vendor|\.(kotlin|svelte-kit|yarn|bundle))\/|\.(d|lock)$/;

/** Each has `?` for an untracked file or folder or `C` for a changed one, a space, and its path. */
async function differences({ path }: Worktree): Promise<Set<string>> {
  return new Set(await gitPaths(path, ['ls-files', '-z', '-t', '--modified', '--others', '--directory']));
}

export class Leftovers {
  readonly #worktree: Worktree | undefined;
  readonly #entries: string[] = [];

  /** Nothing is taken from a folder in which a person or an agent works. */
  constructor(cwd: string) {
    const { worktree } = worktreeAt(cwd) ?? {};
    this.#worktree = worktree && !isAgents(worktree) ? worktree : undefined;
  }

  async watch<T>(run: () => Promise<T>): Promise<T> {
    if (!this.#worktree) return run();
    const before = await differences(this.#worktree);
    const result = await run();
    this.#entries.push(...[...(await differences(this.#worktree))].filter((entry) => !before.has(entry)));
    return result;
  }

  async remove(): Promise<void> {
    if (!this.#worktree) return;
    const marked = (mark: string) => this.#entries.flatMap((entry) => (entry[0] === mark ? entry.slice(2) : []));
    for (const path of marked('?'))
      if (!isLitter(path) && !IS_BUILT.test(path)) await removeInside(this.#worktree.path, path);
    await restoreFromIndex(this.#worktree, marked('C'));
  }
}
