// A throwaway service for a project's checks, agents and app. It has nothing to do with Zeus's own database.

import { chown, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { glob } from 'tinyglobby';
import { say } from '../../../../core/messages/index.ts';
import { Fault } from '../../../../core/messages/problem.ts';
import { awakeNow } from '../../../../system/machine/awake.ts';
import { SHORT_TEMP } from '../../../../system/machine/temp-folder.ts';
import type { Process } from '../../../../system/processes/process.ts';
import { runConfined, startConfined } from '../../../../system/sandbox/confined.ts';
import type { Sandbox } from '../../../../system/sandbox/sandbox.ts';
import { whyNoSandbox } from '../../../../system/sandbox/self-test.ts';
import { placesOfProgram } from '../../../../system/sandbox/toolchain-places.ts';
import { SERVERS } from './servers.ts';
import { SERVICE_NAMES, type Service } from './service.ts';

/** The servers refuse to run as root. */
const NOBODY = 65534;
const START_MS = 120_000;
/** The server is stopped when its user is done. This is only the most that a timer takes. */
const LIFETIME_MS = 2_000_000_000;

export interface Owner {
  /** The run's id. */
  owner: string;
  signal: AbortSignal;
}

/** In the system's folder, because as another user a server can't enter Zeus's. */
const prefixOf = (owner: string) => `zeus-service-${owner}-`;

/**
 * Returns what stops it and removes its data. It runs in the sandbox, since whoever can talk to it can have it write
 * files and run commands.
 */
export async function startService(service: Service, program: string, sandbox: Sandbox, { owner, signal }: Owner) {
  const cwd = await mkdtemp(join(SHORT_TEMP, prefixOf(owner)));
  const {
    files = {},
    before,
    start,
    ready,
    after,
  } = SERVERS[service.kind].recipe(service, program, cwd, sandbox.network !== null);
  const user = process.getuid?.() === 0 ? NOBODY : undefined;
  const readable = placesOfProgram(program);
  const options = {
    cwd,
    user,
    signal,
    sandbox,
    readable,
    skipsSeatbelt: true,
    env: { LC_ALL: 'C' },
    timeoutMs: START_MS,
  };
  const failure = (output: string) =>
    new Fault(say.environment.serviceFails({ name: SERVICE_NAMES[service.kind], output: output.slice(-2000) }));
  async function run(argv?: string[]): Promise<void> {
    const end = argv && (await runConfined(argv, options));
    if (end && !end.ok) throw failure(end.output);
  }
  let server: Process | undefined;
  async function stop(): Promise<void> {
    await server?.stop();
    await rm(cwd, { recursive: true, force: true, maxRetries: 3 });
  }

  try {
    for (const [name, text] of Object.entries(files)) await writeFile(join(cwd, name), text, { mode: 0o600 });
    // In bubblewrap, root only appears as that user.
    const changesUser = user && (process.platform !== 'linux' || (await whyNoSandbox()));
    if (changesUser) for (const name of ['.', ...Object.keys(files)]) await chown(join(cwd, name), user, user);
    await run(before);
    let isReady = false;
    const onLine = (line: string) => (isReady ||= ready.test(line));
    server = await startConfined(start, { ...options, onLine, timeoutMs: LIFETIME_MS });
    for (const deadline = awakeNow() + START_MS; !isReady; ) {
      const end = await Promise.race([server.ended, sleep(25)]);
      signal.throwIfAborted();
      if (end || awakeNow() > deadline) throw failure(server.output());
    }
    await run(after);
    return stop;
  } catch (error) {
    await stop();
    throw error;
  }
}

/** Removes what a killed worker's servers left. */
export async function removeServiceData(owner: string): Promise<void> {
  const options = { cwd: SHORT_TEMP, onlyDirectories: true, expandDirectories: false, absolute: true };
  for (const folder of await glob(`${prefixOf(owner)}*`, options)) await rm(folder, { recursive: true, force: true });
}
