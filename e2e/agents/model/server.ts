import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { anthropic } from './anthropic.ts';
import { google } from './google.ts';
import { openai } from './openai.ts';

const PROTOCOLS = [anthropic, openai, google];

/**
 * A model on loopback that follows a script. The script gets what the agent sent and returns the next step:
 * `{say}`, `{run}` for a shell command, `{write, content}` for a file, `{answer}` for a structured answer,
 * `{call}` for another tool, or `{fail}` with the reason for the provider's error.
 * `downloads` are files by path. As a proxy it lets nothing through. Every answer counts 1,000 tokens in, 50 out.
 */
export async function scriptedModel(script, { downloads = {}, aside = () => ({ say: 'Title' }) } = {}) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, 'http://model').pathname;
    const protocol = PROTOCOLS.find(({ serves }) => serves(path));
    if (!protocol) return response.writeHead(downloads[path] ? 200 : 404).end(downloads[path] ?? '{}');
    const body = await json(request);
    const asked = { ...protocol.read(body, path), body };
    asked.text = asked.items.map(({ text }) => text ?? '').join('\n');
    asked.results = asked.items.flatMap(({ result }) => result ?? []);
    // Agents also ask for titles and summaries, without offering tools. Those go to `aside`.
    const isTurn = asked.tools.length > 0;
    if (isTurn) requests.push(asked);
    const step = isTurn ? await script(asked) : await aside(asked);
    if (step.fail) {
      const [status, error] = protocol.errors[step.fail];
      return response
        .writeHead(status, { 'content-type': 'application/json', ...step.headers })
        .end(JSON.stringify(error));
    }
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

/** One shell command that writes files, which every agent can run. */
export const writing = (files) => ({
  run: Object.entries(files)
    .map(([path, content]) => {
      const encoded = Buffer.from(typeof content === 'string' ? content : JSON.stringify(content)).toString('base64');
      return `mkdir -p ./${path.replace(/[^/]*$/, '')} && echo ${encoded} | base64 -d > ${path}`;
    })
    .join(' && '),
});
