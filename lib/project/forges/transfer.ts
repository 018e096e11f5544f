// Moves branches between a checkout and its remotes. Nothing here overwrites a commit.

import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { say } from '../../core/messages/index.ts';
import type { Message } from '../../core/messages/message.ts';
import { Problem } from '../../core/messages/problem.ts';
import { gitFolder } from '../../system/git/folders.ts';
import { findCommit, gitSays, OWN_GIT_CONFIG } from '../../system/git/git.ts';
import { pastHalfAdded } from '../../system/git/half-added.ts';
import { othersCommits } from '../../system/git/own-commits.ts';
import { removeRefs } from '../../system/git/refs.ts';
import { withFileLock } from '../../system/machine/file-lock.ts';
import { dataFolder } from '../../system/machine/installation.ts';
import { masked, withoutPasswords } from '../../system/machine/secrets.ts';
import { withTempFolder } from '../../system/machine/temp-folder.ts';
import { runProcess } from '../../system/processes/process.ts';
import { quoted } from '../../system/processes/quoted.ts';
import type { Remotes } from './remotes.ts';

/** Set for the user's hooks, so that Zeus's own does not verify what Zeus pushes. */
export const OWN_PUSH = 'ZEUS_PUSH';

const TIMEOUT_MS = 300_000;
const NO_LOGIN = /could not read (Username|Password)|Authentication failed|returned error: 40[13]/;

/** Zeus's own copies of remote branches. The user's remote-tracking branches are theirs to move. */
const FETCHED = 'refs/zeus-fetched';

/** For git's lists of commits: those that a remote is known to have. */
export const ON_A_REMOTE = ['--remotes', `--glob=${FETCHED}`];

/** With the user's own credentials, or else with the forge's token. That goes by a file, since hooks get the environment. */
async function reach({ repo, place, token }: Remotes, args: string[]) {
  const env = { GIT_TERMINAL_PROMPT: '0', LC_MESSAGES: 'C', LANGUAGE: 'en', [OWN_PUSH]: '1' };
  const run = (...first: string[]) => runProcess(['git', ...first, ...args], { cwd: repo, timeoutMs: TIMEOUT_MS, env });
  const end = await run();
  if (end.ok || !place || !token || !NO_LOGIN.test(end.output)) return end;
  const login = Object.assign(new URL(new URL(place.url).origin), { username: 'oauth2', password: token });
  return withTempFolder(
    'login',
    async (folder) => {
      const file = join(folder, 'credentials');
      await writeFile(file, `${login.href}\n`, { mode: 0o600 });
      const helper = `credential.helper=store --file=${quoted(file)}`;
      return run('-c', 'credential.helper=', '-c', helper);
    },
    dataFolder(),
  );
}

const causeIn = (output: string) => gitSays(withoutPasswords(masked(output.slice(-2000))));

/** The commit at which a remote has a branch, which is here afterwards. Null where it has no such branch. */
export async function fetchBranch(
  remotes: Remotes,
  remote: string,
  branch: string,
  ref = `refs/heads/${branch}`,
): Promise<string | null> {
  const copy = `${FETCHED}/${remote}/${encodeURIComponent(branch)}`;
  const fetch = ['fetch', '--quiet', '--no-tags', '--no-write-fetch-head', '--refmap=', '--', remote];
  return withFileLock(join(await gitFolder(remotes.repo), 'zeus-fetch.lock'), async () => {
    const transfer = () => reach(remotes, [...OWN_GIT_CONFIG, ...fetch, `+${ref}:${copy}`]);
    const { ok, output } = await pastHalfAdded(remotes.repo, transfer, (end) => end.output);
    if (ok) return findCommit(remotes.repo, copy);
    if (!/couldn't find remote ref/i.test(output))
      throw new Problem(424, 'remote_unreachable', say.git.notFetched({ branch, remote, cause: causeIn(output) }));
    await removeRefs(remotes.repo, copy);
    return null;
  });
}

/** The newest of the user's commits up to `base` that only runs' branches still hold. It may have been dropped for a secret. */
async function droppedCommit(repo: string, base: string): Promise<string | undefined> {
  const kept = ['HEAD', '--tags', ...ON_A_REMOTE, '--exclude=zeus/*', '--exclude=zeus-*', '--branches'];
  return (await othersCommits(repo, '--ignore-missing', base, '--not', ...kept))?.[0];
}

/** As the user's own `git push`, with their hooks. `name` is the branch's name on the remote. */
export async function push(remotes: Remotes, { branch, base }: { branch: string; base?: string }, name: string) {
  const { repo, origin: remote } = remotes;
  const dropped = base && (await droppedCommit(repo, base));
  if (dropped) {
    const [cause, ways] = [say.git.holdsDropped({ dropped }), say.git.waysToPush({ remote, branch })];
    throw new Problem(409, 'dropped_commit', say.git.notPushedForDropped({ branch, cause, ways }));
  }
  const { ok, output } = await reach(remotes, ['push', '--', remote, `refs/heads/${branch}:refs/heads/${name}`]);
  if (!ok) throw new Problem(424, 'push_failed', say.git.notPushed({ branch, cause: causeIn(output) }));
}

/** Logs in for a push, and sends nothing. Null where that works. */
export async function whyNoPush(remotes: Remotes): Promise<Message | null> {
  const trial = ['push', '--dry-run', '--no-verify', '--', remotes.origin, ':refs/heads/zeus/trial'];
  const { ok, output } = await reach(remotes, [...OWN_GIT_CONFIG, ...trial]);
  return ok ? null : causeIn(output);
}

/** Only while the branch is still at `commit`. */
export async function deleteRemoteBranch(remotes: Remotes, name: string, commit: string): Promise<void> {
  const ref = `refs/heads/${name}`;
  await reach(remotes, [
    ...OWN_GIT_CONFIG,
    'push',
    `--force-with-lease=${ref}:${commit}`,
    '--',
    remotes.origin,
    `:${ref}`,
  ]);
  await fetchBranch(remotes, remotes.origin, name);
}
