import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Process, shell, startProcess } from './process.ts';

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** Any answer counts, a 404 too: an API may have nothing at its root. */
async function answers(url: string, signal: AbortSignal): Promise<boolean> {
  const response = await fetch(url, { redirect: 'manual', signal }).catch(() => null);
  await response?.body?.cancel();
  return response !== null;
}

type Started = { app: Process; url: string; port: number } | { app: null; output: string };

/** Starts the project's app on a free port and waits for it to answer. The first line of `output` says what failed. */
export async function startApp(
  command: string,
  options: { cwd: string; waitMs: number; lifetimeMs: number; signal: AbortSignal },
): Promise<Started> {
  const { cwd, waitMs, lifetimeMs, signal } = options;
  const port = await freePort();
  const env = { PORT: String(port), BROWSER: 'none', NO_COLOR: '1' };
  const app = startProcess(shell(command), { cwd, env, signal, timeoutMs: waitMs + lifetimeMs });
  const waiting = new AbortController();
  const giveUp = () => waiting.abort();
  const deadline = setTimeout(giveUp, waitMs);
  let exited = false;
  app.ended
    .catch(() => {})
    .then(() => {
      exited = true;
      giveUp();
    });
  try {
    while (!waiting.signal.aborted) {
      for (const url of [`http://127.0.0.1:${port}`, `http://[::1]:${port}`]) {
        if (await answers(url, waiting.signal)) return { app, url, port };
      }
      await sleep(100);
    }
  } finally {
    clearTimeout(deadline);
  }
  const gaveUp = !exited;
  const end = await app.stop();
  signal.throwIfAborted();
  const what = gaveUp ? `did not answer on PORT within ${waitMs / 1000} s` : `${end.how} before it answered`;
  return { app: null, output: `"${command}" ${what}.\n${end.output.slice(-8000)}` };
}
