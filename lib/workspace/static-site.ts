import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';

/** Serves a folder on loopback for as long as `use` takes. Hidden files, such as a copied `.env`, are not served. */
export function serveFolder<T>(root: string, use: (url: string) => Promise<T>): Promise<T> {
  const site = new Hono().use(
    (c, next) => (c.req.path.includes('/.') ? Promise.resolve(c.notFound()) : next()),
    serveStatic({ root }),
  );
  return serveWhile(site.fetch, use);
}

export async function serveWhile<T>(
  answer: (request: Request) => unknown,
  use: (url: string) => Promise<T>,
): Promise<T> {
  const server = createServer(getRequestListener(answer, { overrideGlobalObjects: false })).listen(0, '127.0.0.1');
  await once(server, 'listening');
  try {
    return await use(`http://127.0.0.1:${(server.address() as AddressInfo).port}`);
  } finally {
    server.close().closeAllConnections();
  }
}
