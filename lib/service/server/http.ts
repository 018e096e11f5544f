import type { IncomingMessage, Server, ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { hostname } from 'node:os';
import { getRequestListener, type HttpBindings } from '@hono/node-server';
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import { say } from '../../core/messages/index.ts';
import { Problem } from '../../core/messages/problem.ts';
import type { Caller } from '../../shared/api/caller.ts';
import { LANGUAGE_HEADER, languageNamed } from '../../shared/api/language.ts';
import type { Engine } from '../engine/engine.ts';
import { readPass } from '../fleet/passes.ts';
import { Access, isWildcard, originOf, unauthorized } from './access.ts';
import { GIT_PATH, serveGit } from './git-http.ts';
import { type Address, READY } from './listen.ts';
import { dashboardPages } from './pages.ts';
import { problemResponse } from './problem-response.ts';
import { rateLimit } from './rate-limit.ts';
import { attachSockets } from './sockets.ts';
import { sendWhole } from './whole-answer.ts';

const HEADERS = {
  'content-security-policy':
    "default-src 'self'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; frame-ancestors 'none'; base-uri 'none'",
  'x-content-type-options': 'nosniff',
  'referrer-policy': 'same-origin',
  'cross-origin-resource-policy': 'same-origin',
};

/** The adapter's own kind of request can't be copied, which the API does with a body of unstated length. */
const standard = ({ url, method, headers, body }: Request) =>
  new Request(url, { method, headers, body, duplex: 'half' } as RequestInit);

const portOf = (server: Server) => (server.address() as AddressInfo).port;

/** Under which other machines reach the server. */
export const fleetUrl = (server: Server, { host, url }: Address) =>
  url ?? originOf(isWildcard(host) ? hostname() : host, portOf(server));

const NOBODY: Caller = { name: '', isRelayed: false };

/** Serves the API, the socket, git and the dashboard on a listening server. */
export function serve(
  server: Server,
  options: {
    address: Address;
    token: string;
    engine: Engine;
    api: (request: Request, caller: Caller) => Response | Promise<Response>;
  },
): { url: string; close(): Promise<void> } {
  const { address, token, engine } = options;
  const { db } = engine;
  const port = portOf(server);
  const access = new Access(db, { ...address, port, token, origins: [...address.origins, fleetUrl(server, address)] });
  const callers = new WeakMap<object, Caller>();
  const api = getRequestListener(
    async (request, bindings) => {
      const { incoming, outgoing } = bindings as HttpBindings;
      const answer = await options.api(standard(request), callers.get(incoming) ?? NOBODY);
      if (incoming.complete) return answer;
      await sendWhole(answer, incoming, outgoing);
      return RESPONSE_ALREADY_SENT;
    },
    { overrideGlobalObjects: false },
  );
  const [pages, count] = [dashboardPages(), rateLimit()];

  async function route(request: IncomingMessage, response: ServerResponse): Promise<void> {
    for (const [name, value] of Object.entries(HEADERS)) response.setHeader(name, value);
    const { headers, socket } = request;
    access.checkSource(headers);
    const url = URL.parse(`http://localhost${request.url}`);
    if (!url) throw new Problem(400, 'invalid', say.server.badPath);
    if (url.pathname === '/api/health') return api(request, response);
    if (GIT_PATH.test(url.pathname)) return serveGit(engine, url, request, response);
    const isApi = url.pathname === '/api' || url.pathname.startsWith('/api/');
    const relayed = isApi ? await readPass(db, 'relay', headers.authorization) : null;
    const name = isApi ? (relayed ?? (await access.callerOf(headers))) : null;
    await count(name ? `token ${name}` : `address ${socket.remoteAddress}`);
    if (isApi) {
      if (!name) throw unauthorized();
      callers.set(request, { name, isRelayed: relayed !== null });
      return api(request, response);
    }
    // Pages hold no data, so anyone may load them. Without the cookie they say how to get it.
    const offered = url.searchParams.get('token');
    if (offered === null) return pages(request, response);
    const cookie = await access.signIn(offered);
    const location = /^(\/\w+){1,2}$/.test(url.pathname) ? url.pathname : '/';
    response.writeHead(303, { location, ...(cookie && { 'set-cookie': cookie }) }).end();
  }

  server.removeAllListeners('request').on('request', (request, response) => {
    route(request, response).catch(async (error) => {
      const problem = problemResponse(error, languageNamed(request.headers[LANGUAGE_HEADER]));
      if (response.headersSent) response.destroy();
      else await sendWhole(problem, request, response);
    });
  });
  const io = attachSockets(server, db, access, count);
  server.emit(READY);

  return {
    url: originOf(isWildcard(address.host) ? '127.0.0.1' : address.host, port),
    async close() {
      const closed = io.close();
      server.closeAllConnections();
      await closed;
    },
  };
}
