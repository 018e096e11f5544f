import { once } from 'node:events';
import { createServer } from 'node:net';

const [FIRST, COUNT] = [12_000, 10_000];
let next = Math.floor(Math.random() * COUNT);

/**
 * A port that stays free while its server is down. It is below those that the kernel hands out, and other tests see
 * that it is taken by its twin, which this process listens on until it ends.
 */
export async function lastingPort() {
  const port = FIRST + 2 * (next++ % COUNT);
  const [twin, own] = [port + 1, port].map((at) => createServer().listen(at, '127.0.0.1').unref());
  const taken = await Promise.allSettled([once(twin, 'listening'), once(own, 'listening')]);
  await new Promise((closed) => own.close(closed));
  return taken.every(({ status }) => status === 'fulfilled') ? port : lastingPort();
}
