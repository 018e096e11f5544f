import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

/** A server on loopback that keeps what is posted to it. `answer` gives a status and a body. */
export async function receiver(answer = (_request) => [200]) {
  const requests = [];
  const server = createServer(async (incoming, response) => {
    const request = { headers: incoming.headers, body: await text(incoming) };
    requests.push(request);
    const [status, body] = answer(request);
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
  }).listen({ port: 0, host: '127.0.0.1' });
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  return { requests, url: `http://127.0.0.1:${server.address().port}/hook` };
}
