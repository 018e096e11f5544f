// Project code may use git, and even commit, but on a throwaway repository that borrows the real one's objects. So it
// can't move a ref, damage history, or leave a hook or a setting for Zeus's own git. Zeus takes only the files.

import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { copyFile } from 'node:fs/promises';
import { join } from 'node:path';
import { orMissing } from '../../core/messages/problem.ts';
import { linkFilterState } from '../git/filter-state.ts';
import { gitFolder } from '../git/folders.ts';
import { git } from '../git/git.ts';
import { modulesFolder } from '../git/submodules.ts';
import type { Worktree } from '../git/worktree-list.ts';
import type { Mount } from './mounts.ts';

/** Fills `folder`, and returns the mounts that put it in the place of the worktree's own. */
export async function privateGit(repo: string, { path, admin }: Worktree, folder: string): Promise<Mount[]> {
  const common = await gitFolder(repo);
  const refs = await git(repo, ['for-each-ref', '--format=%(objectname) %(refname)']);
  // Every command waits for these small files, and a thread's help costs more than they do.
  const head = readFileSync(join(admin, 'HEAD'), 'utf8');
  for (const name of ['objects/info', 'refs', 'info']) mkdirSync(join(folder, name), { recursive: true });
  const format = /^\w{64}$/m.test(head) ? 'sha256' : 'sha1';
  const files = {
    HEAD: head,
    'packed-refs': refs && `${refs}\n`,
    'objects/info/alternates': `${join(common, 'objects')}\n`,
    config: `[include]\npath = ${JSON.stringify(join(common, 'config'))}\npath = config.worktree\n[core]\nbare = false\nrepositoryformatversion = 1\n[extensions]\nobjectformat = ${format}\n[gc]\nauto = 0\n`,
  };
  const copies = {
    index: admin,
    shallow: common,
    'info/exclude': common,
    'info/attributes': common,
    'info/sparse-checkout': admin,
    'config.worktree': admin,
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  const present = Object.entries(copies).filter(([name, from]) => existsSync(join(from, name)));
  await Promise.all([
    linkFilterState(common, folder),
    ...present.map(([name, from]) => copyFile(join(from, name), join(folder, name)).catch(orMissing)),
  ]);
  return [
    { path: common, access: 'read' },
    { path: modulesFolder({ path }), access: 'read' },
    { path: admin, access: 'write', source: folder },
    { path: join(path, '.git'), access: 'read' },
  ];
}
