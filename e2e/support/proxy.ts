import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { connect } from 'node:net';
import { onTestFinished } from 'vitest';

/** A proxy that takes each host of `routes` to a server on loopback, and refuses all others. */
export async function proxyTo(routes) {
  const asked = [];
  const portOf = (host) => asked.push(host) && routes[host] && new URL(routes[host]).port;
  const server = createServer((incoming, response) => {
    const { hostname, pathname, search } = new URL(incoming.url);
    const [port, { method, headers }] = [portOf(hostname), incoming];
    if (!port) return response.writeHead(502).end();
    const passOn = (answer) => answer.pipe(response.writeHead(answer.statusCode, answer.headers));
    incoming.pipe(request({ host: '127.0.0.1', port, path: pathname + search, method, headers }, passOn));
  }).on('connect', ({ url }, socket) => {
    const port = portOf(url.split(':')[0]);
    socket.on('error', () => {});
    if (!port) return socket.end('HTTP/1.1 502 Bad Gateway\r\n\r\n');
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    socket.pipe(connect(port, '127.0.0.1').on('error', () => {})).pipe(socket);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const url = `http://127.0.0.1:${server.address().port}`;
  return { asked, env: { HTTP_PROXY: url, HTTPS_PROXY: url } };
}
