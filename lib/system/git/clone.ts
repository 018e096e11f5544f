import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, realpath, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { say } from '../../core/messages/index.ts';
import type { Message } from '../../core/messages/message.ts';
import { Problem } from '../../core/messages/problem.ts';
import { withFileLock } from '../machine/file-lock.ts';
import { withoutPasswords } from '../machine/secrets.ts';
import { gitSays, tryGit } from './git.ts';

/** Git's other transports run commands that the address names. */
const REMOTE = { env: { GIT_ALLOW_PROTOCOL: 'https:http:ssh:git:file' } };

function cloneFolder(home: string, url: string): string {
  const name = /([\p{L}\p{N}][\p{L}\p{N}._-]{0,40}?)(\.git)?\/*$/u.exec(url)?.[1] ?? 'repository';
  const hash = createHash('sha256').update(withoutPasswords(url)).digest('hex').slice(0, 8);
  return join(home, 'clones', `${name}-${hash}`);
}

/** One clone per address, kept in the data folder. A later call brings it up to date where that is a fast-forward. */
export function ensureClone(home: string, url: string): Promise<{ dir: string; whyStale: Message | null }> {
  const dir = cloneFolder(home, url);
  return withFileLock(`${dir}.lock`, async () => {
    if (existsSync(dir)) {
      const { ok, error } = await tryGit(
        dir,
        ['pull', '--ff-only', '--no-rebase', '--no-autostash', '--quiet'],
        REMOTE,
      );
      const cause = gitSays(withoutPasswords(error));
      return { dir: await realpath(dir), whyStale: ok ? null : cause };
    }
    // Under another name until it is whole, so that a killed clone is never taken for one.
    const partial = `${dir}.partial`;
    await rm(partial, { recursive: true, force: true });
    await mkdir(partial);
    const { ok, error } = await tryGit(partial, ['clone', '--quiet', '--', url, '.'], REMOTE);
    if (!ok) {
      await rm(partial, { recursive: true, force: true });
      throw new Problem(
        422,
        'clone_failed',
        say.git.notCloned({ url: withoutPasswords(url), cause: gitSays(withoutPasswords(error)) }),
      );
    }
    await rename(partial, dir);
    return { dir: await realpath(dir), whyStale: null };
  });
}
