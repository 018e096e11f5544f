import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { codeOf, messageOf, Problem } from '../problem.ts';
import type { Database } from '../store/database.ts';
import { Access, isWildcard, originOf } from './access.ts';
import { dashboardPages } from './pages.ts';
import { problemResponse } from './problem-response.ts';
import { attachSockets } from './sockets.ts';

export interface Address {
  host: string;
  port: number;
  /** Further origins under which browsers reach the server, as through a proxy. */
  origins: string[];
}

const HEADERS = {
  'content-security-policy':
    "default-src 'self'; script-src 'self' 'unsafe-inline'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; frame-ancestors 'none'; base-uri 'none'",
  'x-content-type-options': 'nosniff',
  'referrer-policy': 'same-origin',
  'cross-origin-resource-policy': 'same-origin',
};

/** The adapter's own kind of request can't be copied, which the API does with a body of unstated length. */
const standard = ({ url, method, headers, body }: Request) =>
  new Request(url, { method, headers, body, duplex: 'half' } as RequestInit);

/** Takes the port. Done before the database opens, so that a busy port is named at once and nothing has started. */
export async function listen({ host, port }: Address): Promise<Server> {
  const server = createServer((_request, response) => response.writeHead(503, { 'retry-after': '1' }).end());
  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    if (codeOf(error) === 'EADDRINUSE') {
      throw new Problem(
        409,
        'port_busy',
        `Port ${port} on ${host} is in use by another program. Choose one with --port.`,
      );
    }
    throw new Problem(400, 'cannot_listen', `Can't listen on ${host}:${port}: ${messageOf(error)}`);
  }
  return server;
}

/** Serves the API, the socket and the dashboard on a listening server. */
export function serve(
  server: Server,
  options: { address: Address; token: string; db: Database; api: (request: Request) => Response | Promise<Response> },
): { url: string; close(): Promise<void> } {
  const { address, token, db } = options;
  const { port } = server.address() as AddressInfo;
  const access = new Access({ ...address, port, token });
  const api = getRequestListener((request) => options.api(standard(request)), { overrideGlobalObjects: false });
  const pages = dashboardPages();

  async function route(request: IncomingMessage, response: ServerResponse): Promise<void> {
    for (const [name, value] of Object.entries(HEADERS)) response.setHeader(name, value);
    access.checkSource(request.headers);
    const url = URL.parse(`http://localhost${request.url}`);
    if (!url) throw new Problem(400, 'invalid', 'The request has no valid path.');
    if (url.pathname === '/api' || url.pathname.startsWith('/api/')) {
      if (url.pathname !== '/api/health') access.checkToken(request.headers);
      return api(request, response);
    }
    // Pages hold no data, so anyone may load them. Without the cookie they say how to get it.
    const offered = url.searchParams.get('token');
    if (offered === null) return pages(request, response);
    const cookie = access.signIn(offered);
    const location = /^\/(runs(\/\w+)?|inbox|settings)$/.test(url.pathname) ? url.pathname : '/';
    response.writeHead(303, { location, ...(cookie && { 'set-cookie': cookie }) }).end();
  }

  server.removeAllListeners('request').on('request', (request, response) => {
    route(request, response).catch(async (error) => {
      const problem = problemResponse(error);
      if (response.headersSent) response.destroy();
      else response.writeHead(problem.status, Object.fromEntries(problem.headers)).end(await problem.text());
    });
  });
  const io = attachSockets(server, db, access);

  return {
    url: originOf(isWildcard(address.host) ? '127.0.0.1' : address.host, port),
    async close() {
      const closed = io.close();
      server.closeAllConnections();
      await closed;
    },
  };
}
