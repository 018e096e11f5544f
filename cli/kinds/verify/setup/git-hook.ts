import { existsSync } from 'node:fs';
import { lstat, readFile } from 'node:fs/promises';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { orMissing, Problem } from '../../../../lib/core/messages/problem.ts';
import { OWN_PUSH } from '../../../../lib/project/forges/transfer.ts';
import { gitFolder } from '../../../../lib/system/git/folders.ts';
import { tryGit } from '../../../../lib/system/git/git.ts';
import { cliSays } from '../../../messages/index.ts';
import { STOPS_PUSH } from '../hooks/pre-push.ts';
import type { Edit } from './edits.ts';
import { withBlock, withoutBlock } from './edits.ts';
import type { Integration, Site } from './integration.ts';
import { hookCommand } from './integration.ts';

const SHELL_SCRIPT = /^#!.*\b(ba|da|k|z)?sh\b/;
const FIRST_LINE = '#!/bin/sh\n';
const KEPT = '.before-zeus';

/** Git names the refs on stdin, which the rest of the hook is given again. */
const callFor = (command: string) => `zeus_refs=$(cat)
if [ -n "$zeus_refs" ]; then
  [ -n "$ZEUS_ROLE$${OWN_PUSH}" ] || printf '%s\\n' "$zeus_refs" | ${command} || [ $? -ne ${STOPS_PUSH} ] || exit 1
  exec <<ZEUS_REFS
$zeus_refs
ZEUS_REFS
fi`;

async function hookFile({ repo }: Site): Promise<{ path: string; isHusky: boolean }> {
  const configured = await tryGit(repo, ['config', '--type=path', 'core.hooksPath'], { asUser: true });
  const own = join(await gitFolder(repo), 'hooks');
  const folder = configured.ok ? resolve(repo, configured.stdout) : own;
  if (folder !== own && relative(repo, folder).startsWith('..'))
    throw new Problem(409, 'conflict', cliSays.setup.sharedHooks({ path: folder }));
  // Husky writes that folder anew, and has the shell run the scripts beside it.
  const isHusky = basename(folder) === '_';
  return { path: join(isHusky ? dirname(folder) : folder, 'pre-push'), isHusky };
}

/** A hook that is a link, is switched off or is in another language is set aside, and called after Zeus. */
async function takesLines(path: string): Promise<boolean> {
  const found = await lstat(path).catch(orMissing);
  return !found || (found.isFile() && (found.mode & 0o100) !== 0 && SHELL_SCRIPT.test(await readFile(path, 'utf8')));
}

export const gitHook: Integration = {
  next: cliSays.setup.git,
  async edits(site) {
    const { path, isHusky } = await hookFile(site);
    const isAside = existsSync(path + KEPT) || (!isHusky && !(await takesLines(path)));
    const call = callFor(hookCommand(site, path, 'pre-push'));
    const content = isAside ? `${call}\n[ ! -x "$0${KEPT}" ] || exec "$0${KEPT}" "$@"` : call;
    const edit: Edit = {
      ...{ path, isProgram: !isHusky, setAside: isAside ? path + KEPT : undefined },
      add(text) {
        const script = text ?? FIRST_LINE;
        return withBlock(script, content, /^#!.*\n?/.exec(script)?.[0].length ?? 0);
      },
      remove: (text) => (text !== FIRST_LINE && withoutBlock(text) === FIRST_LINE ? null : withoutBlock(text)),
    };
    return [edit];
  },
};
