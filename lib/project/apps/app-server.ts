import { setTimeout as sleep } from 'node:timers/promises';
import { say } from '../../core/messages/index.ts';
import type { NoStart } from '../../core/rules/jobs.ts';
import { awakeTimer } from '../../system/machine/awake.ts';
import { type Listener, listenersOf } from '../../system/processes/listeners.ts';
import { freePort } from '../../system/processes/ports.ts';
import { type Process, shell } from '../../system/processes/process.ts';
import { type Confinement, startConfined } from '../../system/sandbox/confined.ts';
import type { Network } from '../../system/sandbox/network/network.ts';
import type { Sandbox } from '../../system/sandbox/sandbox.ts';
import { asProjectCommand } from '../checks/run-check.ts';
import { openBrowserPort } from './browser-port.ts';

/** Each look goes through all processes, and takes time from an app that is compiling. So a slow start gets fewer. */
const pauseAfter = (waitedMs: number) => Math.min(1000, 150 + waitedMs / 10);
/** A start script may bring up a helper first. An address that is only printed waits this long for `PORT` to open. */
const GRACE_MS = 1500;
const LAST_TRY_MS = 2000;

const urlOf = ({ host, port }: Listener) => `http://${host}:${port}`;

/** Apps that check the name under which they are opened, as Django does, know `localhost` and may refuse its address. */
export const byName = (url: string) => url.replace(/(?<=\/\/)(127\.0\.0\.1|\[::1\])(?=:)/, 'localhost');

/** Where Zeus itself reaches it. */
const outsideUrlOf = async (listener: Listener, network: Network | null) =>
  urlOf((await network?.publish(listener)) ?? listener);

/** The first that serves pages, else the first that answers at all: an API may have only a 404 at its root. */
async function answering(
  listeners: Listener[],
  network: Network | null,
  signal: AbortSignal,
): Promise<Listener | undefined> {
  let first: Listener | undefined;
  for (const listener of listeners) {
    const response = await fetch(await outsideUrlOf(listener, network), { redirect: 'manual', signal }).catch(
      () => null,
    );
    await response?.body?.cancel();
    if (response?.ok && response.headers.get('content-type')?.includes('html')) return listener;
    if (response) first ??= listener;
  }
  return first;
}

/** Of the app's own ports: the one that it was given, else one that it prints. */
async function findAddress(
  app: Process,
  given: number,
  network: Network | null,
  signal: AbortSignal,
): Promise<Listener | undefined> {
  const startedAt = Date.now();
  const pause = () => sleep(pauseAfter(Date.now() - startedAt), null, { signal }).catch(() => {});
  for (let printedAt = Infinity; !signal.aborted; await pause()) {
    const own = await listenersOf(app, given, network?.tables);
    const output = app.output().replace(/ws:\/\/\S+/g, '');
    const printed = own.filter(({ port }) => new RegExp(`\\b${port}\\b`).test(output));
    if (printed.length > 0) printedAt = Math.min(printedAt, Date.now());
    const asked = own.filter(({ port }) => port === given);
    const found = await answering(
      asked.length === 0 && Date.now() - printedAt > GRACE_MS ? printed : asked,
      network,
      signal,
    );
    if (found) return found;
  }
}

export interface Serving {
  app: Process;
  /** Within its sandbox. */
  url: string;
  port: number;
  /** For Zeus's own requests. */
  outsideUrl: string;
  /** Opens all its ports to a browser on this machine, each under its own number if that is free. Returns its address there. */
  publish(): Promise<string>;
}

export type Started = Serving | ({ app: null; hasSucceeded: boolean } & NoStart);

export interface StartOptions extends Pick<Confinement, 'repo'> {
  sandbox: Sandbox;
  cwd: string;
  waitMs: number;
  lifetimeMs: number;
  signal: AbortSignal;
  env?: Record<string, string>;
  port?: number;
}

/** Starts a server on a free port and waits for it to answer. */
export async function startApp(command: string, options: StartOptions): Promise<Started> {
  const { cwd, repo, sandbox, waitMs, lifetimeMs, signal } = options;
  const { network } = sandbox;
  const port = options.port ?? (await freePort());
  // Python holds back what it prints to a pipe, its address included.
  const env = { ...options.env, PORT: String(port), BROWSER: 'none', NO_COLOR: '1', PYTHONUNBUFFERED: '1' };
  const app = await startConfined(shell(command), {
    cwd,
    repo,
    sandbox,
    env,
    tools: asProjectCommand(cwd).tools,
    signal,
    timeoutMs: waitMs + lifetimeMs,
  });
  const waiting = new AbortController();
  const deadline = awakeTimer(waitMs, () => waiting.abort());
  let exited = false;
  app.ended
    .catch(() => {})
    .then(() => {
      exited = true;
      waiting.abort();
    });
  const found =
    (await findAddress(app, port, network, waiting.signal).finally(deadline.stop)) ??
    // A port that it neither was given nor printed could have been a helper's, for as long as another might open.
    (await answering(await listenersOf(app, port, network?.tables), network, AbortSignal.timeout(LAST_TRY_MS)));
  async function publish(main: Listener): Promise<string> {
    // An app that insists on a port of its own may be known to its backend by that.
    if (!network) return main.port === port ? openBrowserPort(urlOf(main), 0, app.ended) : urlOf(main);
    const open = async (listener: Listener) =>
      openBrowserPort(await outsideUrlOf(listener, network), listener.port, app.ended);
    const url = await open(main);
    for (const other of await listenersOf(app, port, network.tables)) if (other.port !== main.port) await open(other);
    return url;
  }
  if (found) {
    const outsideUrl = await outsideUrlOf(found, network);
    return { app, url: urlOf(found), port: found.port, outsideUrl, publish: () => publish(found).then(byName) };
  }

  const gaveUp = !exited;
  const end = await app.stop();
  signal.throwIfAborted();
  const cause = gaveUp
    ? say.check.appSilent({ command, seconds: waitMs / 1000 })
    : say.check.appEnded({ command, how: end.how });
  return { app: null, hasSucceeded: !gaveUp && end.ok, cause, output: end.output.slice(-8000) };
}
