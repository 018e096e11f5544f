import { type ChildProcess, fork } from 'node:child_process';
import { english, say } from '../../core/messages/index.ts';
import { ownProgram } from '../machine/installation.ts';
import { childEnv } from './child-env.ts';
import type { Launch, Launched } from './launcher-process.ts';

const waiting = new Map<number, (result: Launched) => void>();
let launcher: ChildProcess | null = null;
let count = 0;

function start(): ChildProcess {
  const child = fork(ownProgram('launcher'), {
    cwd: '/',
    env: childEnv(),
    execArgv: ['--max-semi-space-size=1', '--no-opt'],
    detached: true,
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
  });
  const lost = (cause: unknown) => {
    if (launcher !== child) return;
    launcher = null;
    for (const settle of [...waiting.values()])
      settle({ stdout: '', stderr: '', failure: english(say.process.launcherEnded({ cause: String(cause) })) });
  };
  child.on('message', ({ id, ...result }: Launched & { id: number }) => waiting.get(id)?.(result));
  return child.on('error', lost).on('exit', (code, signal) => lost(signal ?? code));
}

/** Runs a program to its end, by way of launcher-process.ts. That process keeps Zeus alive only while it is at work. */
export function launch(request: Launch): Promise<Launched> {
  launcher ??= start();
  const [child, id] = [launcher, ++count];
  const handles = [child, child.channel];
  for (const handle of handles) handle?.ref();
  return new Promise((resolve) => {
    waiting.set(id, (result) => {
      waiting.delete(id);
      if (waiting.size === 0) for (const handle of handles) handle?.unref();
      resolve(result);
    });
    child.send({ id, ...request });
  });
}
