import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { relative } from 'node:path';
import { getRequestListener } from '@hono/node-server';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';
import { worktreeAt } from '../../system/git/worktree-list.ts';
import { isInside } from '../../system/machine/inside.ts';

/** Serves a folder on loopback for as long as `use` takes. Hidden files, such as a copied `.env`, and links out of the project are not served. */
export function serveFolder<T>(root: string, use: (url: string) => Promise<T>): Promise<T> {
  const top = worktreeAt(root)?.worktree.path ?? root;
  const site = new Hono().use(async (c, next) => {
    const staysInside = async (...parts: string[]) =>
      isInside(top, relative(top, root), decodeURI(c.req.path), ...parts);
    return !c.req.path.includes('/.') && (await staysInside()) && (await staysInside('index.html'))
      ? next()
      : c.notFound();
  }, serveStatic({ root }));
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
