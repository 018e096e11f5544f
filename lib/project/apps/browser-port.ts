// A browser sends a host's cookies to all of its ports. So the ports that Zeus opens to one pass on all but Zeus's own.

import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo, Socket } from 'node:net';
import { urlToHttpOptions } from 'node:url';
import { createProxyServer } from 'httpxy';
import { isSignInCookie } from '../../system/machine/sign-in-cookie.ts';
import { isTaken } from '../../system/processes/ports.ts';

const LOOPBACK = '127.0.0.1';

function withoutSignIn(request: IncomingMessage): IncomingMessage {
  const kept = request.headers.cookie?.split(/; */).filter((cookie) => !isSignInCookie(cookie)) ?? [];
  if (kept.length > 0) request.headers.cookie = kept.join('; ');
  else delete request.headers.cookie;
  return request;
}

/** Leads to `target` until `closing` settles, from the wanted port if that is free. Returns the address. */
export async function openBrowserPort(target: string, wanted: number, closing: Promise<unknown>): Promise<string> {
  // In a URL, an IPv6 address has brackets, which the proxy would take for part of a name.
  const { hostname, port } = urlToHttpOptions(new URL(target));
  const proxy = createProxyServer({ target: { hostname: hostname ?? LOOPBACK, port: Number(port) }, agent: false });
  const server = createServer((request, response) =>
    proxy.web(withoutSignIn(request), response).catch(() => response.destroy()),
  ).on('upgrade', (request, socket: Socket, head) =>
    proxy.ws(withoutSignIn(request), socket, {}, head).catch(() => socket.destroy()),
  );
  const listen = (own: number) => once(server.listen(own, LOOPBACK), 'listening');
  // Under the name `localhost`, a browser would find another program that has this port on ::1.
  await listen(wanted && (await isTaken(wanted)) ? 0 : wanted).catch(() => listen(0));
  const close = () => server.close().closeAllConnections();
  closing.then(close, close);
  return `http://${LOOPBACK}:${(server.address() as AddressInfo).port}`;
}
