// Real Zeus processes for a benchmark, each with a folder of its own and none of the user's settings or keys.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { PACKAGE_ROOT } from '../lib/installation.ts';

export type Started = Awaited<ReturnType<typeof startZeus>>;

/** Resolves when `zeus serve` or `zeus worker` is ready. */
export async function startZeus(args: string[], variables: NodeJS.Dict<string> = {}) {
  const home = await mkdtemp(join(tmpdir(), 'zeus-bench-'));
  const PATH = `${dirname(process.execPath)}:/usr/bin:/bin`;
  const env = {
    PATH,
    HOME: home,
    ZEUS_HOME: join(home, 'zeus'),
    ...variables,
  } as NodeJS.Dict<string> as NodeJS.ProcessEnv;
  const child = spawn(process.execPath, [join(PACKAGE_ROOT, 'cli/zeus.js'), ...args], { env });
  const exited = once(child, 'exit');
  const said = String(await once(args[0] === 'serve' ? child.stdout : child.stderr, 'data'));
  child.stderr.resume();
  const link = new URL(/http:\S+/.exec(said)?.[0] ?? 'http://127.0.0.1');
  return {
    link,
    async api<T>(path: string, body?: object): Promise<T> {
      const headers = { authorization: `Bearer ${link.searchParams.get('token')}`, 'content-type': 'application/json' };
      const method = body ? 'POST' : 'GET';
      const response = await fetch(`${link.origin}/api${path}`, { method, headers, body: JSON.stringify(body) });
      if (!response.ok) throw new Error(await response.text());
      return response.json();
    },
    async stop(signal: NodeJS.Signals = 'SIGTERM') {
      child.kill(signal);
      await exited;
      await rm(home, { recursive: true, force: true, maxRetries: 3 });
    },
  };
}
