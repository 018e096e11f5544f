import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { anthropic } from './anthropic.ts';

const PROTOCOLS = [anthropic];

/**
 * A model on loopback that follows a script. The script gets what the agent sent and returns the next step:
 * `{say}`, `{run}` for a shell command, or `{write, content}` for a file. Every answer counts 1,000 tokens in, 50 out.
 */
export async function scriptedModel(script) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, 'http://model').pathname;
    const protocol = PROTOCOLS.find(({ serves }) => serves(path));
    if (!protocol) return response.writeHead(404).end('{}');
    const asked = protocol.read(await json(request), path);
    asked.text = asked.items.map(({ text }) => text ?? '').join('\n');
    asked.results = asked.items.flatMap(({ result }) => result ?? []);
    // Agents also ask for titles and summaries, without offering tools.
    const isTurn = asked.tools.length > 0;
    if (isTurn) requests.push(asked);
    const step = isTurn ? await script(asked) : { say: 'Title' };
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const event of protocol.stream(step, asked, `${Date.now()}${requests.length}`)) {
      response.write(`${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`);
    }
    response.end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}
