import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

/** A server on loopback. `answer` gets the path, the fields of the body and the headers. What it throws fails the test. */
export async function apiServer(answer) {
  const faults = [];
  const server = createServer(async (request, response) => {
    const { url, headers } = request;
    const [bytes, type = ''] = [await buffer(request), headers['content-type']];
    const fields = type.includes('json')
      ? JSON.parse(String(bytes) || '{}')
      : type.includes('urlencoded')
        ? Object.fromEntries(new URLSearchParams(String(bytes)))
        : { raw: String(bytes) };
    const [status, body] = await answer(url, fields, headers).catch((error) => [faults.push(error) && 500, {}]);
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
    if (faults.length > 0) throw faults[0];
  });
  return { server, url: `http://127.0.0.1:${server.address().port}` };
}
