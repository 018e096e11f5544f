// Pushes a run's branch, and opens a pull request with GitHub's `gh`.

import which from 'which';
import { gitSays, tryGit } from '../git/git.ts';
import { othersCommits } from '../git/own-commits.ts';
import { say } from '../messages/index.ts';
import { Problem } from '../messages/problem.ts';
import { childEnv } from '../processes/child-env.ts';
import { runProcess } from '../processes/process.ts';
import type { Run } from '../rules/state/run.ts';

const TIMEOUT_MS = 120_000;
/** GitHub takes 65,536 characters of a description and 256 of a title. */
const [MAX_BODY, MAX_TITLE] = [60_000, 200];

export const hasGh = async () => (await which('gh', { path: childEnv().PATH, nothrow: true })) !== null;

/** `origin`, or else the only one. */
export async function remoteOf(repo: string): Promise<string | null> {
  const { ok, stdout } = await tryGit(repo, ['remote']);
  const [first = null, ...others] = ok ? stdout.split('\n').filter(Boolean) : [];
  return [first, ...others].includes('origin') ? 'origin' : others.length === 0 ? first : null;
}

/** The newest of the user's commits up to `base` that only runs' branches still hold. It may have been dropped for a secret. */
async function droppedCommit(repo: string, base: string): Promise<string | undefined> {
  const kept = ['HEAD', '--tags', '--remotes', '--exclude=zeus/*', '--exclude=zeus-*', '--branches'];
  return (await othersCommits(repo, '--ignore-missing', base, '--not', ...kept))?.[0];
}

/** As the user's own `git push`, with their hooks and credentials. It never forces. */
export async function push(repo: string, { branch, base }: Pick<Run, 'branch' | 'base'>): Promise<void> {
  const remote = await remoteOf(repo);
  if (!remote) throw new Problem(409, 'no_remote', say.git.noRemote({ repo }));
  const dropped = base && (await droppedCommit(repo, base));
  if (dropped) {
    const cause = say.git.holdsDropped({ dropped });
    const ways = say.git.waysToPush({ remote, branch });
    throw new Problem(409, 'dropped_commit', say.git.notPushedForDropped({ branch, cause, ways }));
  }
  const argv = ['git', 'push', '--', remote, `refs/heads/${branch}:refs/heads/${branch}`];
  const end = await runProcess(argv, { cwd: repo, timeoutMs: TIMEOUT_MS, env: { GIT_TERMINAL_PROMPT: '0' } });
  if (!end.ok)
    throw new Problem(424, 'push_failed', say.git.notPushed({ branch, cause: gitSays(end.output.slice(-2000)) }));
}

/** Returns its address, also when it was open already. */
export async function openPullRequest(repo: string, branch: string, title: string, body: string): Promise<string> {
  const argv = ['gh', 'pr', 'create', `--head=${branch}`, `--title=${title.slice(0, MAX_TITLE)}`, '--body-file=-'];
  const env = { GH_PROMPT_DISABLED: '1', GH_NO_UPDATE_NOTIFIER: '1' };
  const end = await runProcess(argv, { cwd: repo, timeoutMs: TIMEOUT_MS, env, input: body.slice(0, MAX_BODY) });
  const url = /^https?:\/\/\S+\/pull\/\d+$/m.exec(end.output)?.[0];
  if (url) return url;
  throw new Problem(424, 'pull_request_failed', say.git.noPullRequest({ branch, output: end.output.slice(-2000) }));
}
