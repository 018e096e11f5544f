import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { tempDir, writeFiles } from '../../../e2e/support/sandbox.ts';
import { english } from '../../core/messages/index.ts';
import { startApp } from './app-server.ts';

async function start(code, options = {}) {
  const cwd = writeFiles(tempDir(), {
    'app.js': `const serve = (text = 'app') => require('node:http').createServer((_, response) => response.end(text));\n${code}`,
  });
  const signal = new AbortController().signal;
  const started = await startApp('node app.js', { cwd, signal, waitMs: 60_000, lifetimeMs: 60_000, ...options });
  onTestFinished(() => void started.app?.stop());
  return started;
}
const answerOf = async ({ url }) => (await fetch(url)).text();

async function otherProgram() {
  const server = createServer((_, response) => response.end('other')).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  return server.address().port;
}

test("a server that ignores PORT is found by the address that it prints, and not by another program's", async () => {
  const started = await start(`console.log('using the API at http://localhost:${await otherProgram()}');
serve('helper').listen(0, '127.0.0.1');
const server = serve().listen(0, '127.0.0.1', () => console.log('http://localhost:' + server.address().port));`);
  expect(await answerOf(started)).toBe('app');
});

test('a server that listens only on ::1 is found, although another program has that port on 127.0.0.1', async () => {
  const port = await otherProgram();
  const started = await start("serve().listen(process.env.PORT, '::1')", { port });
  expect([started.url, await answerOf(started)]).toEqual([`http://[::1]:${port}`, 'app']);
});

test('another program that answers on PORT is not the app', async () => {
  const started = await start('setInterval(() => {}, 1000)', { port: await otherProgram(), waitMs: 1000 });
  expect([started.app, english(started.cause)]).toEqual([
    null,
    expect.stringContaining('did not answer on PORT within 1 s'),
  ]);
});

test('a server that exits early is reported with its output, without the wait', async () => {
  const started = await start("console.error('no database'); process.exit(3)", { waitMs: 1_000_000 });
  expect([english(started.cause), started.output]).toEqual([
    '"node app.js" exited with code 3 before it answered.',
    'no database',
  ]);
});
