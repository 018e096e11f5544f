// A user's checkout of a repository on a forge, a Zeus that serves it, and a colleague who pushes too.
import { expect, vi } from 'vitest';
import { calculator } from '../calculator.ts';
import { commitAll } from '../repositories.ts';
import { git, tempDir, writeFiles } from '../sandbox.ts';
import { reusedServers } from '../zeus.ts';

const POLL_MS = 600;
export const QUICKLY = { ZEUS_FORGE_POLL_MS: String(POLL_MS) };
const serverWith = reusedServers();

export function checkoutOn(forge, files = {}) {
  const dir = calculator(files);
  git(dir, 'push', '--quiet', forge.withLogin, 'main');
  git(dir, 'remote', 'add', 'origin', forge.url);
  git(dir, 'update-ref', 'refs/remotes/origin/main', 'main');
  const clone = tempDir();
  git(clone, 'clone', '--quiet', forge.withLogin, '.');
  const remotes = ['origin'];
  const remote = (...args) => {
    for (const name of remotes) git(clone, 'fetch', '--quiet', '--prune', name);
    return git(clone, ...args);
  };
  return {
    dir,
    /** Git in the colleague's clone, which has just fetched. */
    remote,
    /** The colleague still sees Zeus's branches as those of `origin`. */
    async fork() {
      const { url, withLogin } = await forge.fork();
      git(dir, 'remote', 'rename', 'origin', 'upstream');
      git(dir, 'remote', 'add', 'origin', url);
      git(clone, 'config', 'remote.fork.url', withLogin);
      git(clone, 'config', 'remote.fork.fetch', '+refs/heads/zeus/*:refs/remotes/origin/zeus/*');
      remotes.push('fork');
    },
    pushAsColleague(branch, changed) {
      remote('checkout', '--quiet', '--detach', `origin/${branch}`);
      git(
        commitAll(writeFiles(clone, changed), 'By hand'),
        'push',
        '--quiet',
        branch === 'main' ? 'origin' : remotes.at(-1),
        `HEAD:${branch}`,
      );
      return git(clone, 'rev-parse', 'HEAD');
    },
  };
}

export async function teamOn(forge, files = {}, env = {}) {
  const zeus = await serverWith({ ...forge.env, ...QUICKLY, ...env });
  const checkout = checkoutOn(forge, files);
  const listed = async () => (await zeus.api('GET', '/pulls')).body.pulls;
  return {
    ...checkout,
    zeus,
    listed,
    async set(settings) {
      const { status, body } = await zeus.api('POST', '/repositories', { dir: checkout.dir, ...settings });
      expect(status, body.detail).toBe(200);
    },
    /** Until the only open pull request is like this. */
    until(like) {
      const isIt = async () => {
        const found = await listed();
        expect(found, JSON.stringify(found)).toMatchObject([like]);
        return found[0];
      };
      return vi.waitFor(isIt, { timeout: Number(process.env.ZEUS_TEST_PATIENCE_MS ?? 120_000), interval: POLL_MS });
    },
  };
}

export const byZeus = (comments) => comments.filter(({ body }) => body.includes('<!-- zeus:'));
