import { once } from 'node:events';
import { createServer, get } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { ownSandbox, SHARING } from '../../../e2e/support/confining.ts';
import { tempDir, writeFiles } from '../../../e2e/support/sandbox.ts';
import { english } from '../../core/messages/index.ts';
import { startApp } from './app-server.ts';

async function start(code, options = {}) {
  const cwd = writeFiles(tempDir(), {
    'app.js': `const serve = (text = 'app') => require('node:http').createServer((_, response) => response.end(text));\n${code}`,
  });
  const signal = new AbortController().signal;
  const started = await startApp('node app.js', {
    cwd,
    sandbox: await ownSandbox(SHARING),
    signal,
    waitMs: 60_000,
    lifetimeMs: 60_000,
    ...options,
  });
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

test("a browser reaches the app under its own port, by WebSocket too, with every cookie but the dashboard's", async () => {
  const code = `const server = require('node:http').createServer(({ headers }, response) => response.end(headers.cookie));
server.on('upgrade', ({ headers }, socket) =>
  socket.end('HTTP/1.1 101 OK\\r\\nConnection: upgrade\\r\\nUpgrade: websocket\\r\\nSeen: ' + headers.cookie + '\\r\\n\\r\\n'));
server.listen(process.env.PORT);`;
  const started = await start(code, { sandbox: await ownSandbox() });
  const url = await started.publish();
  const seen = async (cookie) => (await fetch(url, { headers: { cookie } })).text();
  const cookie = 'cart=1; zeus_3000=secret; zeus_theme=dark';
  const upgrading = get(url, { headers: { cookie, connection: 'upgrade', upgrade: 'websocket' } });
  const [upgraded, socket] = await once(upgrading, 'upgrade');
  socket.destroy();

  expect([url, await seen(cookie), await seen('zeus_80=secret'), upgraded.headers.seen]).toEqual([
    `http://localhost:${started.port}`,
    'cart=1; zeus_theme=dark',
    '',
    'cart=1; zeus_theme=dark',
  ]);
  await started.app.stop();
  await expect.poll(() => seen('').catch(({ cause }) => cause.code)).toBe('ECONNREFUSED');
});

test("on the machine's own network, the address for a browser keeps the dashboard's cookie out too", async () => {
  const started = await start(
    "require('node:http').createServer(({ headers }, response) => response.end(headers.cookie)).listen(process.env.PORT, '::1');",
  );
  const response = await fetch(await started.publish(), { headers: { cookie: 'zeus_3000=secret; cart=1' } });
  expect(await response.text()).toBe('cart=1');
});
