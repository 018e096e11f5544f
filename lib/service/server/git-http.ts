// Serves a run's refs to the worker that holds one of its jobs, through git's own `http-backend`.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { pipeline } from 'node:stream/promises';
import { say } from '../../core/messages/index.ts';
import { Problem } from '../../core/messages/problem.ts';
import { ignoreRefusal } from '../../core/rules/draft.ts';
import { ownNames } from '../../system/git/copies/hub.ts';
import { gitFolder } from '../../system/git/folders.ts';
import { OWN_GIT_CONFIG } from '../../system/git/git.ts';
import { projectOf } from '../../system/git/project.ts';
import { logger } from '../../system/machine/logger.ts';
import { childEnv } from '../../system/processes/child-env.ts';
import type { Engine } from '../engine/engine.ts';
import { readPass } from '../fleet/passes.ts';
import { requireBranch } from '../runs/whereabouts.ts';
import { runOfLease } from '../store/leases.ts';
import { getRun } from '../store/read-runs.ts';

export const GIT_PATH = /^\/git\/(\w+)(\/info\/refs|\/git-(?:upload|receive)-pack)$/;

const SETTINGS = [
  'http.receivepack=true',
  'http.getanyfile=false',
  'receive.autogc=false',
  'receive.maxInputSize=1g',
  'receive.denyNonFastForwards=true',
  'receive.denyDeletes=true',
  'receive.denyCurrentBranch=updateInstead',
  'transfer.hideRefs=HEAD',
  'transfer.hideRefs=refs',
];

export async function serveGit(
  engine: Engine,
  url: URL,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const { db } = engine;
  const [, id = '', path = ''] = GIT_PATH.exec(url.pathname) ?? [];
  const [job, lease] = (await readPass(db, 'job', request.headers.authorization))?.split('/') ?? [];
  if (!job || (await runOfLease(db, job, Number(lease))) !== id)
    throw new Problem(403, 'no_lease', say.server.notHolder);
  const { run } = await getRun(db, id);
  if (!engine.isHome(run)) throw new Problem(404, 'not_here', say.server.folderElsewhere);

  await requireBranch(engine, run).catch(async (error) => {
    if (!(error instanceof Problem)) throw error;
    await engine.send(id, { type: 'halt', cause: error.message }).catch(ignoreRefusal);
    throw new Problem(503, error.code, error.message);
  });
  const settings = [...SETTINGS, ...Object.values(ownNames(run)).map((ref) => `transfer.hideRefs=!${ref}`)];
  const backend = spawn('git', [...OWN_GIT_CONFIG, ...settings.flatMap((setting) => ['-c', setting]), 'http-backend'], {
    // Apart from Zeus's process group, so that a push is not cut off halfway through changing its refs.
    detached: true,
    env: childEnv({
      GIT_PROJECT_ROOT: await gitFolder(projectOf(run).repo),
      GIT_HTTP_EXPORT_ALL: '1',
      LC_ALL: 'C',
      PATH_INFO: path,
      QUERY_STRING: url.search.slice(1),
      REQUEST_METHOD: request.method ?? '',
      CONTENT_TYPE: request.headers['content-type'] ?? '',
      HTTP_CONTENT_ENCODING: request.headers['content-encoding'] ?? '',
      REMOTE_USER: job,
    }),
  });
  backend.stderr.on('data', (text) => logger.debug(`${text}`));
  await once(backend, 'spawn');
  pipeline(request, backend.stdin).catch((error) => logger.debug(error));
  await pipeline(backend.stdout, (output) => bodyOf(output, response), response).catch((error) => logger.debug(error));
}

/** A CGI program prints its headers first. */
async function* bodyOf(output: AsyncIterable<Buffer>, response: ServerResponse): AsyncGenerator<Buffer> {
  let head: Buffer | null = Buffer.alloc(0);
  for await (const chunk of output) {
    if (!head) {
      yield chunk;
      continue;
    }
    head = Buffer.concat([head, chunk]);
    const end = head.indexOf('\r\n\r\n');
    if (end < 0) continue;
    const { Status = '200', ...headers } = Object.fromEntries(
      head
        .toString('latin1', 0, end)
        .split('\r\n')
        .map((line) => line.split(': ')),
    );
    response.writeHead(Number.parseInt(Status, 10), headers);
    yield head.subarray(end + 4);
    head = null;
  }
}
