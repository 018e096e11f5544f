import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import type { PoolConfig } from 'pg';
import { say } from '../../core/messages/index.ts';
import { Problem } from '../../core/messages/problem.ts';
import { ownProgram } from '../../system/machine/installation.ts';
import { logger } from '../../system/machine/logger.ts';
import { SHORT_TEMP } from '../../system/machine/temp-folder.ts';
import { hideFromProjects } from '../../system/sandbox/private-places.ts';
import { rollingBackups } from './backup-folder.ts';

/** Its process starts before the first wait, since Node 22 and later load the rest of Zeus without a pause. */
export async function startEmbedded(home: string): Promise<{ config: PoolConfig; stop(): Promise<void> }> {
  // The socket asks for no password, so it is in a folder that only this user can enter.
  const host = mkdtempSync(join(SHORT_TEMP, 'zeus-'));
  hideFromProjects(host);
  const folder = join(home, 'database');
  const child = fork(ownProgram('embedded'), [folder, join(host, '.s.PGSQL.5432')], {
    // Optimising Postgres's code costs seconds of CPU at every start, and Zeus's small queries gain nothing.
    execArgv: ['--liftoff-only', '--no-opt', '--max-semi-space-size=1'],
    detached: true,
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
  });
  const exited = Promise.all([child.stderr && text(child.stderr), once(child, 'exit')]).then(([stderr]) =>
    stderr?.slice(-500),
  );
  const failure = await Promise.race([once(child, 'message').then(() => null), exited]);
  if (failure !== null) {
    await rm(host, { recursive: true, force: true });
    const [backup] = await rollingBackups(home);
    const advice = backup ? say.server.restoreAdvice({ backup }) : say.server.noBackup;
    throw new Problem(
      424,
      'database_unreachable',
      say.server.databaseDamaged({ folder, advice, failure: failure ?? '' }),
    );
  }

  let stopping = false;
  exited.then((stderr) => {
    if (stopping) return;
    logger.fatal(`The embedded database stopped. Start Zeus again, and its runs go on. ${stderr}`);
    process.exit(1);
  });
  return {
    // All connections share one backend, and the socket server can interleave two connections' messages within a
    // statement. One connection for all queries rules that out.
    config: { host, port: 5432, user: 'postgres', database: 'postgres', ssl: false, max: 1, idleTimeoutMillis: 0 },
    async stop() {
      stopping = true;
      child.disconnect();
      await exited;
    },
  };
}
