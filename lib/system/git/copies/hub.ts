// A run's hub is the repository through which its code moves: the project's own, by way of a server, or a remote.

import { unescape as decoded } from 'node:querystring';
import { say } from '../../../core/messages/index.ts';
import { Halt, Problem } from '../../../core/messages/problem.ts';
import type { Run } from '../../../core/rules/state/run.ts';
import { clearAbandoned } from '../abandoned-locks.ts';
import { PACKING_FILES } from '../folders.ts';
import { gitSays, tryGit } from '../git.ts';
import { pastHalfAdded } from '../half-added.ts';
import { heldRefsOf, workRefsOf } from '../refs.ts';

export interface Hub {
  /** Its names for the run's branch, and for the folders of the refs of unlanded work and of held refs. */
  names: { branch: string; work: string; held: string };
  /** Null while no server has it. */
  locate(): Promise<{ url: string; authorization?: string } | null>;
}

export const ownNames = (run: Run): Hub['names'] => ({
  branch: `refs/heads/${run.branch}`,
  work: workRefsOf(run),
  held: heldRefsOf(run),
});

/** Nothing there is a branch, so one remote can serve all projects, and none of its own automation starts. */
export const remoteRefsOf = ({ id }: Run) => `refs/zeus-runs/${id}`;

export function namedHub(run: Run, pauseMs?: number): Hub | null {
  const [url, top] = [run.settings.remote, remoteRefsOf(run)];
  if (!url) return null;
  const [, folder] = /^file:\/\/[^/]*(.+)/.exec(url) ?? [];
  const locks = [PACKING_FILES, `${top}/**/*.lock`].flatMap((pattern) => [pattern, `.git/${pattern}`]);
  return {
    names: { branch: `${top}/branch`, work: `${top}/work`, held: `${top}/held` },
    async locate() {
      // A folder has no server. The git that locks its refs runs on the pushing machine, and dies with that.
      if (folder) await clearAbandoned(decoded(folder), locks, pauseMs);
      return { url };
    },
  };
}

/** The hub did not answer. Trying again may help. */
export class HubAway extends Halt {}

const AWAY =
  /Failed to connect|Could(n't| not) (connect|resolve)|Connection (refused|reset|timed out|closed)|Empty reply|too slow|returned error: (429|5\d\d)|RPC failed; (curl|HTTP (429|5))|(Recv|Send) failure|early EOF|unexpected disconnect|transfer closed/i;
/** Another job changed a ref between the hub's listing of it and the request for its commit. */
const OVERTAKEN = /not our ref/;
const REFUSED = /returned error: 40|HTTP 40|\[(remote )?rejected\]/;

function reach(repo: string, args: string[], authorization?: string) {
  // In the environment, because every user of a machine can read a command's arguments.
  const header = authorization && {
    GIT_CONFIG_COUNT: '1',
    GIT_CONFIG_KEY_0: 'http.extraHeader',
    GIT_CONFIG_VALUE_0: `Authorization: ${authorization}`,
  };
  const env = {
    GIT_ALLOW_PROTOCOL: 'https:http:ssh:git:file',
    GIT_HTTP_LOW_SPEED_LIMIT: '1',
    GIT_HTTP_LOW_SPEED_TIME: '20',
    ...header,
  };
  return tryGit(repo, args, { env });
}

/** Runs `git <command> <hub> <refs>`. */
export async function callHub(repo: string, hub: Hub, command: string[], refs: string[]): Promise<string> {
  const place = await hub.locate();
  if (!place) throw new HubAway(say.git.homeNotRunning);
  const transfer = () => reach(repo, [...command, '--', place.url, ...refs], place.authorization);
  const { ok, stdout, error } = await pastHalfAdded(repo, transfer, (end) => end.error);
  if (ok) return stdout;
  const message = say.git.transferFailed({
    command: command[0] ?? '',
    url: place.url,
    cause: gitSays(error.slice(-1000)),
  });
  throw (AWAY.test(error) || OVERTAKEN.test(error)) && !REFUSED.test(error) ? new HubAway(message) : new Halt(message);
}

export async function requireRemote(url: string): Promise<void> {
  const { ok, error } = await reach('/', ['ls-remote', '--', url, 'HEAD']);
  if (!ok) throw new Problem(424, 'remote_unreachable', say.git.remoteUnreadable({ url, cause: gitSays(error) }));
}
